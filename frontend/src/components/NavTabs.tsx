import type { ComponentType } from "react";
import { NavLink, useParams } from "react-router";

import { Empty } from "./States";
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

/** One view of an analysis or a model, which its component reads from the page's context. */
export type Tab<Subject> = [
  /** The last part of its address. */
  path: string,
  label: string,
  Component: ComponentType,
  /** By default always. */
  applies?: (subject: Subject) => unknown,
];

/** The tabs that apply to the subject at `address`, and the view that the address names. */
export function TabbedViews<Subject>(props: {
  label: string;
  kind: string;
  address: string;
  subject: Subject;
  tabs: Tab<Subject>[];
}) {
  const { label, kind, address, subject } = props;
  const { tab = "" } = useParams();
  const to = (path: string) => address + (path && `/${path}`);
  const links = props.tabs.flatMap(([path, label, View, applies]) =>
    !applies || applies(subject) ? { path, label, View, to: to(path), end: true } : [],
  );
  const View = links.find(({ path }) => path === tab)?.View;
  return (
    <>
      <NavTabs label={label} tabs={links} />
      {View ? <View /> : <Empty title={`This ${kind} has no such view`} />}
    </>
  );
}
