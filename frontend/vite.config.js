import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  // Plotly is one large chunk, loaded with the first plot.
  build: { chunkSizeWarningLimit: 6000, reportCompressedSize: false },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8000", changeOrigin: false } } },
});
