import { useEffect, useId, useRef, type ReactNode } from "react";

interface ModalProps {
  kind: "dialog" | "drawer";
  title: string;
  onClose: () => void;
  children: ReactNode;
}

export function Modal({ kind, title, onClose, children }: ModalProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className={kind} aria-labelledby={titleId} onClose={onClose}>
      <div className="modal-bar">
        <h2 id={titleId}>{title}</h2>
        <button type="button" className="link" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}
