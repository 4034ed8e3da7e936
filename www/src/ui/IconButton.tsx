// A button that shows an icon: a path on a 16-unit square.

const PATHS = {
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M3.5 2.5h3v11h-3zM9.5 2.5h3v11h-3z",
  back: "M3 3h2v10H3zM13 3v10L5.5 8z",
  forward: "M11 3h2v10h-2zM3 3v10l7.5-5z",
};

export function IconButton(props: {
  icon: keyof typeof PATHS;
  label: string;
  primary?: boolean;
  onClick: () => void;
}) {
  const { icon, label, primary, onClick } = props;
  return (
    <button
      type="button"
      class={`button icon ${primary ? "primary" : "quiet"}`}
      aria-label={label}
      title={label}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
