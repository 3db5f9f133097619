import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { type Server, freePort } from "./server.ts";

const SPOOLS = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`).join(" ");

/** Runs `use` with the address of a real nginx, which has `proxy_pass` to the server and these directives. */
export async function behindNginx(server: Server, directives: string, use: (url: string) => Promise<void>): Promise<void> {
  const [folder, address] = [mkdtempSync(join(server.folder, "nginx-")), `127.0.0.1:${await freePort()}`];
  const site = `server { listen ${address}; location / { proxy_pass ${server.url}; ${directives} } }`;
  writeFileSync(join(folder, "nginx.conf"), `daemon off; master_process off; pid pid; events {} http { access_log off; ${SPOOLS} ${site} }`);
  const nginx = spawn(resolve("target/tools/nginx"), ["-e", "stderr", "-c", "nginx.conf", "-p", folder], { stdio: "inherit" });
  await once(nginx, "spawn");
  const exit = once(nginx, "exit");
  try {
    while (!(await fetch(`http://${address}/healthz`).catch(() => undefined))) {
      if (nginx.exitCode !== null) throw new Error("nginx stopped while starting.");
      await sleep(25);
    }
    await use(`http://${address}`);
  } finally {
    nginx.kill("SIGKILL");
    await exit;
  }
}
