// What the map's scripts get from the server (see openapi.json), and the part of Leaflet that they use.

type Risk = "low" | "moderate" | "high" | "veryHigh";
type Measure = "count" | "rate" | "risk";
type Days = { first: string; last: string };
type Figure = { count?: number; rate?: number; unassigned?: number };
type RiskScale = { thresholds: number[]; period: string };

type Setup = {
  summary: { version: string; levels: { level: string; days: Record<string, Days | undefined> }[]; risk: RiskScale };
  tiles?: string;
  credit?: string;
  words: Record<string, string>;
};
type Outlines = { step: number; areas: { id: string; name: string; state?: string; rings: string[] }[] };
type Figures = {
  version: string;
  day: string;
  totals: Record<string, Figure | undefined>;
  counts: (number | null)[];
  rates: (number | null)[];
  risks: (Risk | null)[];
  breaks: { counts: number[]; rates: number[] };
};
type Details = { population?: number; risk?: Risk; figures: Record<string, Figure>; curve?: number[] };

/** Latitude, then longitude. */
type Position = [number, number];
type Area = { index: number; id: string; name: string; state?: string; rings: Position[][] };

declare namespace L {
  type Point = { lat: number; lng: number };
  type Style = Record<string, string | number | boolean | CanvasPattern>;

  interface Bounds {
    pad(share: number): Bounds;
  }
  interface Layer {
    addTo(target: Map): this;
    remove(): this;
  }
  interface Polygon extends Layer {
    setStyle(style: Style): this;
    getBounds(): Bounds;
    on(type: string, listener: (event: { latlng: Point }) => void): this;
  }
  interface Group extends Layer {
    getBounds(): Bounds;
  }
  interface Tooltip extends Layer {
    setLatLng(place: Point): this;
    setContent(content: HTMLElement): this;
  }
  interface Map {
    scrollWheelZoom: { enable(): void; disable(): void };
    fitBounds(bounds: Bounds, options?: object): this;
    getBoundsZoom(bounds: Bounds): number;
    getCenter(): Point;
    setMaxBounds(bounds: Bounds): this;
    setMinZoom(zoom: number): this;
  }

  function map(element: HTMLElement, options: object): Map;
  function polygon(rings: Position[][], options: Style): Polygon;
  function featureGroup(layers: Layer[]): Group;
  function tileLayer(url: string, options: object): Layer;
  function tooltip(options: object): Tooltip;
  const control: { zoom(options: object): Layer; attribution(options: object): Layer };
}
