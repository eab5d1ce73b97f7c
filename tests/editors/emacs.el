;;; emacs.el --- Drives Eglot with the manual's set-up  -*- lexical-binding: t -*-

;; From the repository's root, with markdown-mode on the load path and BOXMEND set:
;;
;;   emacs -Q --batch -l tests/editors/emacs.el -f ert-run-tests-batch-and-exit

;;; Code:

(require 'eglot)
(require 'ert)
(require 'markdown-mode)

(with-temp-buffer
  (insert-file-contents "docs/editors.md")
  (search-forward "```elisp\n")
  (eval-region (point) (progn (search-forward "```") (match-beginning 0))))

(defun boxmend-test-box (row)
  "A fenced box with ROW in it."
  (concat "```\n┌─────────┐\n" row "\n└─────────┘\n```\n"))

(defun boxmend-test-wait (holds)
  "Take the server's messages until HOLDS returns non-nil."
  (with-timeout (60 (ert-fail (buffer-string)))
    (while (not (funcall holds))
      (accept-process-output nil 0.05))))

(defun boxmend-test-visit (text body)
  "Call BODY in a buffer that visits a Markdown file of TEXT."
  (let* ((folder (make-temp-file "boxmend" t))
         (file (expand-file-name "a.md" folder))
         (exec-path (cons folder exec-path))
         (coding-system-for-write 'utf-8)
         (make-backup-files nil))
    (make-symbolic-link (getenv "BOXMEND") (expand-file-name "boxmend" folder))
    (write-region text nil file)
    (unwind-protect
        (progn
          (find-file file)
          ;; Eglot connects after the command that opened the file.
          (run-hooks 'post-command-hook)
          (boxmend-test-wait #'eglot-managed-p)
          (funcall body))
      (eglot-shutdown-all)
      (delete-directory folder t))))

(ert-deftest boxmend-reports-and-realigns-on-save ()
  (boxmend-test-visit
   (boxmend-test-box "│ 😀  │")
   (lambda ()
     (flymake-start)
     (boxmend-test-wait #'flymake-diagnostics)
     (should (string-search "box wall" (flymake-diagnostic-text (car (flymake-diagnostics)))))
     (set-buffer-modified-p t)
     (save-buffer)
     (revert-buffer t t t)
     (should (equal (buffer-string) (boxmend-test-box "│ 😀      │"))))))

(ert-deftest boxmend-realigns-as-you-type ()
  (boxmend-test-visit
   (boxmend-test-box "│ api     │")
   (lambda ()
     (search-forward "api")
     (execute-kbd-macro " v2")
     (should (equal (buffer-string) (boxmend-test-box "│ api v2  │")))
     (execute-kbd-macro " gateway")
     (should (equal (buffer-string)
                    "```\n┌────────────────┐\n│ api v2 gateway │\n└────────────────┘\n```\n"))
     (should (looking-back "gateway" nil)))))

;;; emacs.el ends here
