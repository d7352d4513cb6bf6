import { Menu } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { ChevronDown } from "lucide-react";
import { Link } from "react-router";

import { DropMenu, PlainButton } from "@/components/kit";
import { api } from "@/lib/client";

export function AccountMenu({ name }: { name: string }) {
  const signOut = useMutation({
    mutationFn: () => api.DELETE("/api/session"),
    // A fresh page keeps nothing of this user in memory.
    onSuccess: () => location.assign("/"),
  });
  return (
    <DropMenu position="bottom-end">
      <PlainButton size="compact-sm" rightSection={<ChevronDown size={14} />}>
        {name}
      </PlainButton>

      <Menu.Item component={Link} to="/account">
        API tokens and password
      </Menu.Item>
      <Menu.Item onClick={() => signOut.mutate()}>Sign out</Menu.Item>
    </DropMenu>
  );
}
