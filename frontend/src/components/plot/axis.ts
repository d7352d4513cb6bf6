interface SpectralAxis {
  title: string;
  /** Wavenumbers and chemical shifts are drawn from high to low. */
  reversed: boolean;
}

export function spectralAxis(axis: { name: string; unit?: string | null }): SpectralAxis {
  return {
    title: axis.unit ? `${axis.name} (${axis.unit})` : axis.name,
    reversed: /wavenumber/i.test(axis.name) || axis.unit === "ppm",
  };
}
