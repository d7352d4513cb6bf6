import { Button, type ButtonProps } from "@mantine/core";
import { Download } from "lucide-react";

interface Props extends ButtonProps {
  /** What is saved. */
  name: string;
  format?: string;
  /** For a file that the server makes. */
  href?: string;
  onClick?: () => void;
}

export function DownloadButton({ name, format = "CSV", href, ...button }: Props) {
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
