import { NavLink } from "react-router";

import classes from "./NavTabs.module.css";

interface Props {
  label: string;
  /** `end` marks a tab that is current only at its exact address. */
  tabs: { label: string; to: string; end?: boolean }[];
  vertical?: boolean;
}

/** Tabs that are links, so that every view has an address. */
export function NavTabs({ label, tabs, vertical }: Props) {
  return (
    <nav aria-label={label} className={vertical ? classes.column : classes.row}>
      {tabs.map((tab) => (
        <NavLink key={tab.to} to={tab.to} end={tab.end}>
          {tab.label}
        </NavLink>
      ))}
    </nav>
  );
}
