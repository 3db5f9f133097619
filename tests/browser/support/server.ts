import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const BINARY = resolve(process.env.GRIDFOLD_BIN ?? "target/debug/gridfold");

/** A real `gridfold serve` on a free loopback port, with a SQLite file of its own. */
export class Server {
  readonly url: string;
  readonly folder = mkdtempSync(join(tmpdir(), "gridfold-test-"));
  readonly databaseUrl = `sqlite://${join(this.folder, "gridfold.db")}`;
  /** Everything that the server has printed. */
  log = "";
  #flags: string[];
  #process?: ChildProcess;

  private constructor(port: number, flags: string[]) {
    this.url = `http://127.0.0.1:${port}`;
    const unlimited = flags.includes("--rate-limits") ? [] : ["--rate-limits", "off"];
    this.#flags = ["--listen", `127.0.0.1:${port}`, ...unlimited, ...flags];
  }

  static async launch(flags: string[] = []): Promise<Server> {
    if (!existsSync(BINARY)) throw new Error(`${BINARY} is missing. Run cargo build, or set GRIDFOLD_BIN.`);
    const server = new Server(await freePort(), flags);
    await server.start();
    return server;
  }

  /** Starts it again after `stop`, on the same port and database. GRIDFOLD_WEB_DIR is passed on. */
  async start(): Promise<void> {
    const webDir = process.env.GRIDFOLD_WEB_DIR;
    const flags = [...this.#flags, "--database-url", this.databaseUrl, ...(webDir ? ["--web-dir", webDir] : [])];
    const child = (this.#process = spawn(BINARY, ["serve", ...flags]));
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.log += String(text)));
    while (!(await fetch(this.url).catch(() => undefined))) {
      if (hasExited(child)) throw new Error(`The server stopped while starting:\n${this.log}`);
      await sleep(25);
    }
  }

  /** Starts it afresh with more flags. */
  async addFlags(...flags: string[]): Promise<void> {
    this.#flags.push(...flags);
    await this.restart();
  }

  /** Kills it without warning, as a crash would. */
  async stop(): Promise<void> {
    const child = this.#process;
    if (!child || hasExited(child)) return;
    child.kill("SIGKILL");
    await once(child, "exit");
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** Copies the database's files. The result stops the server and puts them back. */
  async snapshot(): Promise<() => Promise<void>> {
    const [files, copy] = [["gridfold.db", "gridfold.db-wal", "gridfold.db-shm"], mkdtempSync(join(this.folder, "copy-"))];
    const replace = (from: string, to: string) => {
      for (const file of files) {
        rmSync(join(to, file), { force: true });
        if (existsSync(join(from, file))) cpSync(join(from, file), join(to, file));
      }
    };
    await this.stop();
    replace(this.folder, copy);
    await this.start();
    return async () => {
      await this.stop();
      replace(copy, this.folder);
    };
  }

  /** Runs another `gridfold` command on this server's database, and returns what it prints. */
  command(...words: string[]): string {
    return execFileSync(BINARY, [...words, "--database-url", this.databaseUrl], { encoding: "utf8" });
  }

  async dispose(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

function hasExited(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
