// The map that the tracking service's pages share, and the further parts of Leaflet that it uses.

type PinOptions = {
  /** A number or initials, drawn on the pin. */
  label: string;
  /** Its name for a screen reader, and on hover. */
  title: string;
  tone?: "plain" | "good" | "warn" | "bad" | "muted";
  /** The lines of text that open when it is chosen. The first is in bold. */
  lines?: string[];
};

interface TrackingMap {
  leaflet: L.Map;
  pin(place: Position, options: PinOptions): L.Marker;
  line(places: Position[]): L.Path;
  circle(place: Position, metres: number): L.Circle;
  /** Brings all of them into view. */
  fit(places: Position[]): void;
}

/** Not every browser has these. */
interface Navigator {
  wakeLock?: { request(type: "screen"): Promise<{ release(): Promise<void> }> };
  getBattery?(): Promise<{ level: number }>;
}

interface Window {
  /** `create` gives null when the page has no such map, as when Leaflet is missing. */
  trackingMap: { create(id: string): TrackingMap | null };
}

declare namespace L {
  interface Path extends Layer {
    setStyle(style: Style): this;
  }
  interface Circle extends Path {
    setLatLng(place: Position): this;
    setRadius(metres: number): this;
  }
  interface Marker extends Layer {
    setLatLng(place: Position): this;
    bindPopup(content: HTMLElement): this;
    openPopup(): this;
    getElement(): HTMLElement | undefined;
    on(type: string, listener: () => void): this;
  }
  interface Bounds {
    getSouth(): number;
    getNorth(): number;
    getWest(): number;
    getEast(): number;
  }
  interface Map {
    setView(place: Position, zoom?: number): this;
    getBounds(): Bounds;
    latLngToContainerPoint(place: Position): { x: number; y: number };
    on(type: string, listener: (event: { latlng: Point }) => void): this;
  }

  function marker(place: Position, options: object): Marker;
  function divIcon(options: object): object;
  function polyline(places: Position[], options: object): Path;
  function circle(place: Position, options: object): Circle;
  function latLngBounds(places: Position[]): Bounds;
  namespace Control {
    const Scale: new (options: object) => Layer;
  }
}
