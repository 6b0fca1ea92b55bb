import { Download } from "lucide-preact";
import { longestLink, writeLink } from "../state/link.ts";
import { useAsync } from "../state/query.ts";
import { useStore } from "../state/store.ts";
import { Button } from "../ui/controls.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { downloads } from "../ui/downloads.ts";
import { formatNumber } from "../ui/format.ts";
import { Await } from "../ui/states.tsx";

export function ShareDialog() {
  const store = useStore();
  const made = useAsync(async () => {
    const scene = store.scene();
    const fragment = scene && (await writeLink(scene));
    if (fragment) history.replaceState(history.state, "", fragment);
    return { link: fragment && location.href };
  }, []);
  return (
    <Dialog title="Share a link">
      <div class="dialog-body">
        <Await query={made}>
          {({ link }) =>
            link ? (
              <>
                <p>The link itself holds the module and all that is on screen. Nothing is uploaded.</p>
                <div class="share-row">
                  <input
                    class="filter mono"
                    aria-label="Link"
                    readOnly
                    value={link}
                    onFocus={(event) => event.currentTarget.select()}
                  />
                  <CopyButton label="Copy link" text={link} primary />
                </div>
                <p class="muted">{formatNumber(link.length)} characters</p>
              </>
            ) : (
              <>
                <p role="alert">
                  This module is too large for a link, which holds {formatNumber(longestLink)} characters after
                  compression. Send the file instead.
                </p>
                <div class="share-row">
                  {downloads(store).map(({ label, run }) => (
                    <Button key={label} label={label} icon={Download} onClick={run} />
                  ))}
                </div>
              </>
            )
          }
        </Await>
      </div>
    </Dialog>
  );
}
