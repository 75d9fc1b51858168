// What the live pages' scripts share, and the further parts of Leaflet that they use.

type LivePosition = {
  member: number;
  name: string;
  fix: { time: string; latitude: number; longitude: number; accuracy?: number; battery?: number; speed?: number };
};

interface Window {
  livePage: {
    /** The server's time, in milliseconds, whatever this device's clock says. */
    now(): number;
    /** Loads the page again, and replaces its regions. `live-refreshed` is then sent to the document. */
    refresh(): Promise<void>;
    /** Other scripts add theirs while the page loads. */
    handlers: Record<string, (data: any) => void>;
  };
  /** The map on which the page's marks are drawn, if it has one. */
  markedMap: TrackingMap | null;
}

declare namespace L {
  interface Marker {
    bindPopup(content: () => HTMLElement): this;
  }
  interface Circle {
    bindTooltip(content: HTMLElement, options: object): this;
  }
}
