import { createTheme, type CSSVariablesResolver } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "petrol",
  primaryShade: 7,
  colors: {
    // prettier-ignore
    petrol: ["#edf7f9", "#d8edf1", "#b0dbe3", "#84c8d5", "#5cb5c6", "#349cb1", "#1a859a", "#0f6f82", "#0b5b6b", "#094855"],
    // prettier-ignore
    dark: ["#dde2e6", "#bcc4cb", "#9da7b0", "#6b757f", "#3a424a", "#2e353c", "#23292f", "#1a1f24", "#14181c", "#0f1215"],
  },
  fontFamily: 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif',
  headings: {
    fontWeight: "600",
    sizes: {
      h1: { fontSize: "1.375rem", lineHeight: "1.3" },
      h2: { fontSize: "1rem", lineHeight: "1.4" },
      h3: { fontSize: "0.875rem", lineHeight: "1.4" },
      h4: { fontSize: "0.875rem", lineHeight: "1.4" },
    },
  },
  defaultRadius: "sm",
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    Text: { defaultProps: { size: "sm" } },
    Anchor: { defaultProps: { size: "sm" } },
    Paper: { defaultProps: { radius: "md" } },
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 500 } },
    Tooltip: {
      defaultProps: {
        multiline: true,
        maw: 320,
        events: { hover: true, focus: true, touch: true },
      },
    },
    Modal: { defaultProps: { closeButtonProps: { "aria-label": "Close" } } },
  },
});

/** Mantine's own muted and error colours fall short of WCAG AA contrast. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#59636d",
    "--mantine-color-placeholder": "#6b757f",
    "--mantine-color-error": "#c22525",
    "--mantine-color-text": "#1a1f24",
    "--mantine-color-yellow-light-color": "#7a4a00",
    "--mantine-color-orange-light-color": "#963600",
    "--mantine-color-green-light-color": "#1c6b2e",
    "--mantine-color-red-light-color": "#a61e1e",
    "--mantine-color-red-filled": "#c22525",
    "--app-canvas": "#f5f7f8",
    "--app-border": "#dee2e6",
  },
  dark: {
    "--mantine-color-placeholder": "#8d97a1",
    "--mantine-color-error": "#ff8f8f",
    "--mantine-color-red-filled": "#c22525",
    "--mantine-color-red-light": "#3b2023",
    "--mantine-color-yellow-light": "#382f18",
    "--mantine-color-petrol-light": "#16363e",
    "--mantine-color-petrol-light-color": "#84c8d5",
    "--mantine-color-yellow-light-color": "#f5cf70",
    "--app-canvas": "#14181c",
    "--app-border": "#2e353c",
  },
});
