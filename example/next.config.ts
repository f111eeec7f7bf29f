import type { NextConfig } from "next";

const config: NextConfig = {
  // The repository has a lockfile of its own above this folder.
  turbopack: { root: import.meta.dirname },
  // `npm run typecheck` at the root covers the app together with its scenarios.
  typescript: { ignoreBuildErrors: true },
  redirects: async () => [{ source: "/", destination: "/dashboard", permanent: false }],
};

export default config;
