import type { ReactNode } from "react";

const PATHS = {
  chart: "M4 20V10M10 20V4M16 20v-7M22 20H2",
  box: "M3 8l9-5 9 5v8l-9 5-9-5zM3 8l9 5 9-5M12 13v8",
  person: "M12 12a4 4 0 100-8 4 4 0 000 8zM4 21a8 6 0 0116 0",
  alert: "M12 3L2 20h20zM12 10v4M12 17v.1",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 018 0v4",
  search: "M11 18a7 7 0 100-14 7 7 0 000 14zM16 16l5 5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
