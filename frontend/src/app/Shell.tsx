import { Anchor, Group, Text, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { MouseEvent } from "react";
import { Moon, Sun } from "lucide-react";
import { Link, Outlet, ScrollRestoration } from "react-router";

import { IconButton, PageLink } from "@/components/kit";
import { LeaveGuard } from "@/components/LeaveGuard";
import { Loaded } from "@/components/States";
import { AccountMenu } from "@/features/accounts/AccountMenu";
import { sessionQuery } from "@/features/accounts/session";
import { NoAccount, SignIn } from "@/features/accounts/SignIn";

import logo from "./logo.svg";
import classes from "./Shell.module.css";
import { useAccessWatch } from "./useAccessWatch";
import { WorkerBanner } from "./WorkerBanner";

const PAGES = { Experiments: "/", Models: "/models", Routine: "/routine" };

/** The address stays, since its fragment may hold the dialog's settings. */
function skipToContent(event: MouseEvent) {
  event.preventDefault();
  document.getElementById("main")?.focus();
}

export function Shell() {
  const session = useQuery(sessionQuery);
  const user = session.data?.user;
  const { entered, hasLeft } = useAccessWatch(session.data);
  if (hasLeft) return null;
  return (
    <>
      <header className={classes.header}>
        <a href="#main" className={classes.skip} onClick={skipToContent}>
          Skip to the content
        </a>
        <Link to="/" className={classes.brand}>
          <img src={logo} alt="" width={24} height={24} />
          <Text span size="md" fw={650}>
            Aliquot
          </Text>
        </Link>
        <Group component="nav" aria-label="Application" gap="4px var(--app-gutter)">
          {entered && (
            <>
              {Object.entries(PAGES).map(([label, to]) => (
                <PageLink key={to} to={to} c="dimmed">
                  {label}
                </PageLink>
              ))}
              <Anchor href="/docs" target="_blank" c="dimmed">
                API
              </Anchor>
            </>
          )}
          {entered && (user?.is_admin ?? true) && (
            <Anchor href="/admin" target="_blank" c="dimmed">
              Admin
            </Anchor>
          )}
          <ColorSchemeToggle />
          {user && <AccountMenu name={user.name} />}
        </Group>
      </header>
      <main id="main" tabIndex={-1} className={classes.main}>
        {entered && <WorkerBanner />}
        <Loaded query={session}>
          {({ has_accounts }) => (entered ? <Outlet /> : has_accounts ? <SignIn /> : <NoAccount />)}
        </Loaded>
      </main>
      <LeaveGuard />
      <ScrollRestoration getKey={({ pathname }) => pathname} />
    </>
  );
}

function ColorSchemeToggle() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  const label = `Use ${other} colours`;
  const icon = other === "dark" ? Moon : Sun;
  return <IconButton {...{ icon, label }} title={label} onClick={() => setColorScheme(other)} />;
}
