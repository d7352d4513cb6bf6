import { DownloadButton } from "@/components/DownloadButton";
import { Computed } from "@/components/result/Computed";
import { useResult } from "@/components/result/context";
import { useDiagnostics } from "@/components/result/queries";
import { ResultFigure } from "@/components/result/ResultFigure";
import type { Schemas } from "@/lib/client";
import { downloadCsv } from "@/lib/download";

export function Loadings() {
  const { features } = useResult().result.model;
  const save = ({ axes, values }: Schemas["Loadings"]) => {
    const lines = features.map((name, index) => [name, ...values.map((of) => of[index])]);
    downloadCsv([["Feature", ...axes], ...lines], "Loadings");
  };
  return (
    <Computed query={useDiagnostics()} label="Computing loadings" height={480}>
      {({ loadings }) =>
        loadings && (
          <ResultFigure
            name="loadings"
            actions={<DownloadButton ml="auto" name="Loadings" onClick={() => save(loadings)} />}
          />
        )
      }
    </Computed>
  );
}
