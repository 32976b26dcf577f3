import { defineConfig } from "@playwright/test";

// The integration test writes its exports to a folder of its own, and names the browser that Tiller uses.
export default defineConfig({
  testDir: process.env.EXPORTS,
  outputDir: `${process.env.EXPORTS ?? "."}/results`,
  reporter: "list",
  workers: 1,
  use: { launchOptions: { executablePath: process.env.CHROMIUM } },
});
