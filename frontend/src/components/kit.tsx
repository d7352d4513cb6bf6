/** The application's own kinds of text, link and button. */
import { ActionIcon, type ActionIconProps, Anchor, Box, Button, Menu, Text } from "@mantine/core";
import type { AnchorProps, BoxProps, ButtonProps, ElementProps, MenuProps } from "@mantine/core";
import type { LucideIcon } from "lucide-react";
import { Download } from "lucide-react";
import { Children, type ReactNode } from "react";
import { Link, type LinkProps } from "react-router";

const WRAPPING = { style: { overflowWrap: "anywhere" } } as const;

const SCROLLING = { ...WRAPPING.style, overflow: "hidden auto" };

/** Small print. */
export const Hint = Text.withProps({ size: "xs", c: "dimmed" });

/** It may hold a user's names, which can be long and without spaces. */
export const Prose = Text.withProps(WRAPPING);

/** The answer in a sentence or two. */
export const Lead = Text.withProps({ ...WRAPPING, size: "lg", maw: 1000, lh: 1.45 });

export function PageLink(props: AnchorProps & Omit<LinkProps, keyof AnchorProps>) {
  return <Anchor component={Link} {...props} />;
}

/** Looks like a link, and acts in place. */
export function TextButton(props: AnchorProps & ElementProps<"button", keyof AnchorProps>) {
  return <Anchor component="button" type="button" {...props} />;
}

type PlainProps = ButtonProps & ElementProps<"button", keyof ButtonProps> & { icon?: LucideIcon };

type Action = { isPending: boolean; mutate: () => void };

/** Any but the main action of a page or dialog. */
export function PlainButton({ icon: Icon, ...button }: PlainProps) {
  const leftSection = Icon && <Icon size={button.size ? 14 : 15} />;
  return <Button variant="default" leftSection={leftSection} {...button} />;
}

export function SmallButton(props: PlainProps) {
  return <PlainButton size="xs" {...props} />;
}

/** Starts an action that takes nothing, and shows as busy while that is under way. */
export function ActionButton({ action, ...button }: PlainProps & { action: Action }) {
  return <PlainButton {...button} loading={action.isPending} onClick={() => action.mutate()} />;
}

export function LinkButton(props: ButtonProps & Omit<LinkProps, keyof ButtonProps>) {
  return <Button component={Link} variant="default" {...props} />;
}

export function Form({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}

interface DownloadProps extends ButtonProps {
  /** What is saved. */
  name: string;
  format?: string;
  /** For a file that the server makes. */
  href?: string;
  onClick?: () => void;
}

export function DownloadButton({ name, format = "CSV", href, ...button }: DownloadProps) {
  const shared = {
    size: "compact-xs",
    variant: "subtle",
    leftSection: <Download size={13} />,
    "aria-label": `Download ${name} as ${format}`,
    children: format,
    ...button,
  };
  return href ? <Button component="a" href={href} download {...shared} /> : <Button {...shared} />;
}

type Sized = Pick<BoxProps, "mah" | "maw">;

/** Its first child is the button that opens it. */
export function DropMenu({ children, mah, maw, ...menu }: MenuProps & Sized) {
  const [button, ...items] = Children.toArray(children);
  return (
    <Menu shadow="md" {...menu}>
      <Menu.Target>{button}</Menu.Target>
      <Menu.Dropdown {...{ mah, maw }} style={mah ? SCROLLING : undefined}>
        {items}
      </Menu.Dropdown>
    </Menu>
  );
}

/** A class's colour, set before its name. */
export function Swatch({ color }: { color?: string }) {
  return (
    color && <Box component="span" display="inline-block" w={8} h={8} mr={6} bdrs={2} bg={color} />
  );
}

type IconProps = ActionIconProps &
  ElementProps<"button", "color"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...button }: IconProps) {
  return (
    <ActionIcon variant="subtle" color="gray" aria-label={label} {...button}>
      <Icon size={button.size ? 14 : 16} />
    </ActionIcon>
  );
}
