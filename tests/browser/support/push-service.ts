// A push service on loopback. It decrypts with `http_ece` and checks VAPID with Node's own crypto,
// neither of which the server uses.
import { createECDH, createPublicKey, randomBytes, verify } from "node:crypto";
import { once } from "node:events";
import { type IncomingHttpHeaders, createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";

const { decrypt } = createRequire(import.meta.url)("http_ece") as { decrypt: (body: Buffer, options: object) => Buffer };

export interface Push {
  device: string;
  at: number;
  headers: IncomingHttpHeaders;
  /** The claims of its VAPID token, if the key in its header has signed them. */
  claims?: { aud: string; exp: number; sub: string };
  payload: string;
}

export class PushService {
  readonly pushes: Push[] = [];
  /** The statuses with which each device's pushes are answered, in turn. After them it is 201. */
  readonly answers: Record<string, (number | "never")[]> = {};
  #keys = createECDH("prime256v1");
  #auth = randomBytes(16).toString("base64url");
  #http = createServer((request, response) => {
    void buffer(request).then((body) => {
      const { headers, url = "" } = request;
      const payload = decrypt(body, { version: "aes128gcm", privateKey: this.#keys, authSecret: this.#auth }).toString();
      this.pushes.push({ device: url.slice(1), at: Date.now(), headers, claims: verified(headers.authorization ?? ""), payload });
      const answer = this.answers[url.slice(1)]?.shift() ?? 201;
      if (answer !== "never") response.writeHead(answer, { "retry-after": "7", location: "/elsewhere" }).end();
    });
  });

  static async start(): Promise<PushService> {
    const service = new PushService();
    service.#keys.generateKeys();
    await once(service.#http.listen(0, "127.0.0.1"), "listening");
    return service;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}`;
  }

  /** As a browser's `PushSubscription` gives it. */
  subscription(device: string): { endpoint: string; keys: { p256dh: string; auth: string } } {
    return { endpoint: `${this.origin}/${device}`, keys: { p256dh: this.#keys.getPublicKey("base64url"), auth: this.#auth } };
  }

  to(device: string): Push[] {
    return this.pushes.filter((push) => push.device === device);
  }

  stop(): void {
    this.#http.close().closeAllConnections();
  }
}

function verified(authorization: string): Push["claims"] {
  const [, header, claims = "", signature = "", publicKey = ""] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization) ?? [];
  const point = Buffer.from(publicKey, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const key = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const isSigned = verify("sha256", Buffer.from(`${header}.${claims}`), { key, dsaEncoding: "ieee-p1363" }, Buffer.from(signature, "base64url"));
  return isSigned ? JSON.parse(Buffer.from(claims, "base64url").toString()) : undefined;
}
