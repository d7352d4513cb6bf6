import type { RouteObject } from "react-router";

import { NotFound, PageCrash } from "./RouteErrors";
import { Shell } from "./Shell";

export const routes: RouteObject[] = [
  {
    Component: Shell,
    ErrorBoundary: PageCrash,
    children: [
      {
        ErrorBoundary: PageCrash,
        children: [{ path: "*", Component: NotFound }],
      },
    ],
  },
];
