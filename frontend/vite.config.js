import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  // Plotly's builds are large chunks, loaded with the first plot that needs them.
  build: { chunkSizeWarningLimit: 6000, reportCompressedSize: false },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000", changeOrigin: false } } },
});
