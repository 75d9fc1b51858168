interface Window {
  /**
   * Follows a stream of live events for as long as the page is open, and gives the call that stops it.
   * Each handler gets its event's JSON. `reload` and `end` reload the page unless they have a handler.
   * While the connection is down, the root element has `data-live="off"`.
   */
  followEvents(url: string, handlers: Record<string, (data: any) => void>): () => void;
}

// The compiler cannot load the types of pages and of workers together, so these are the few that the worker uses.

interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface WorkerEvents {
  install: WorkerEvent;
  activate: WorkerEvent;
  fetch: WorkerEvent & { request: Request; respondWith(response: Promise<Response>): void };
  push: WorkerEvent & { data: { json(): PushedMessage } | null };
  notificationclick: WorkerEvent & { notification: Notification };
}

interface PushedMessage {
  id: string;
  title: string;
  text: string;
  link: string;
  urgency: string;
  topic?: string;
}

interface AppWorker {
  /** The server writes these above the worker's code. */
  settings: { scope: string; version: string; icon: string; offline: string; assets: string[] };
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: "window" }): Promise<{ url: string; focus(): Promise<unknown> }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Name extends keyof WorkerEvents>(name: Name, listener: (event: WorkerEvents[Name]) => void): void;
}
