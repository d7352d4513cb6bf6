import { Progress, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { SmallButton } from "@/components/kit";
import { api, unwrap } from "@/lib/client";
import { formatInteger } from "@/lib/format";

import type { Upload } from "./useUpload";

/** How far the sending is, and then the reading. */
export function UploadProgress({ upload, onCancel }: { upload: Upload; onCancel?: () => void }) {
  const { staged, share } = upload;
  const upload_id = staged?.id ?? "";
  const { data } = useQuery({
    queryKey: ["upload", upload_id],
    queryFn: () => unwrap(api.GET("/api/uploads/{upload_id}", { params: { path: { upload_id } } })),
    enabled: staged !== undefined,
    refetchInterval: 300,
    gcTime: 0,
  });
  const [read, total] = [data?.n_read ?? 0, staged?.n_files ?? 1];
  let label = "Reading";
  if (!staged && share < 1) label = `Sending: ${Math.floor(100 * share)}%`;
  else if (total > 1) label = `Reading: ${formatInteger(read)} of ${formatInteger(total)} files`;
  return (
    <Stack align="center" gap="xs" py={64}>
      <Text role="status" c="dimmed">
        {label}…
      </Text>
      <Progress aria-label="Progress" w={280} value={30 * share + (70 * read) / total} />
      {onCancel && <SmallButton onClick={onCancel}>Cancel</SmallButton>}
    </Stack>
  );
}
