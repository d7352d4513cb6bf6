import {
  ActionIcon,
  Anchor,
  Group,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { Moon, Sun } from "lucide-react";
import { Link, Outlet } from "react-router";

import logo from "./logo.svg";
import classes from "./Shell.module.css";

export function Shell() {
  return (
    <>
      <header className={classes.header}>
        <a href="#main" className={classes.skip}>
          Skip to the content
        </a>
        <Link to="/" className={classes.brand}>
          <img src={logo} alt="" width={24} height={24} />
          <Text span size="md" fw={650}>
            Aliquot
          </Text>
        </Link>
        <Group component="nav" aria-label="Application" gap="lg">
          <Anchor component={Link} to="/" c="dimmed">
            Experiments
          </Anchor>
          <Anchor href="/docs" c="dimmed">
            API
          </Anchor>
          <ColorSchemeToggle />
        </Group>
      </header>
      <main id="main" tabIndex={-1} className={classes.main}>
        <Outlet />
      </main>
    </>
  );
}

function ColorSchemeToggle() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  const label = `Use ${other} colours`;
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      aria-label={label}
      title={label}
      onClick={() => setColorScheme(other)}
    >
      {other === "dark" ? <Moon size={16} /> : <Sun size={16} />}
    </ActionIcon>
  );
}
