interface ChatMessage {
  id: number;
  clientID: string;
  sender: number;
  senderName: string;
  recipient?: number;
  text: string;
  time: string;
}

/** A message that the server has not acknowledged. */
interface UnsentMessage {
  clientID: string;
  partner: string;
  text: string;
  writtenAt: number;
  /** `refused` and `stale` are final. */
  state: "sending" | "unsent" | "refused" | "stale";
  reason?: string;
}

interface Window {
  chat: {
    /** GET, or POST if there is a body, under the chat's API. */
    call(path: string, body?: object): Promise<Response>;
    /** Puts the times under that element in the reader's zone. */
    showTimes(root: ParentNode): void;
    /** Oldest first. Each change fires `chat-unsent` on the document, and each acknowledgement `chat-sent`. */
    unsent: Map<string, UnsentMessage>;
    send(partner: string, text: string): void;
    forget(clientID: string): void;
    flush(): void;
  };
  chatBubbles: {
    /** Puts it in its place, unless it is there already. */
    add(message: ChatMessage): void;
    markSeen(upTo: number): void;
    /** `takeBack` gets one that will not be sent, when its writer asks to edit it. */
    showUnsent(messages: UnsentMessage[], takeBack: (message: UnsentMessage) => void): void;
  };
}
