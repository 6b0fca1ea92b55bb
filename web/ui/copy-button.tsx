import { Check, Copy } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useStore } from "../state/store.ts";
import { Button } from "./controls.tsx";

export function CopyButton({ label, text, primary }: { label: string; text: string; primary?: boolean }) {
  const { report } = useStore();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch (error) {
      report("Could not copy", error);
    }
  }
  return <Button label={copied ? "Copied" : label} icon={copied ? Check : Copy} primary={primary} onClick={copy} />;
}
