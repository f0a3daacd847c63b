package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Copies nodes of the view into the upper layer, whole or not at all. The copying itself holds no lock. */
record CopyUp(ViewFilesystem view, Overlay overlay, OverlayEditor editor, WritesFolder disk, Object lock) {
    /** The node as an upper one that is about to be changed. */
    UpperNode whole(long id) throws IOException {
        return upTo(id, Long.MAX_VALUE, () -> {});
    }

    /**
     * The same, but of a file of the view only the first {@code length} bytes are copied.
     *
     * @param beforeShown runs once the copy is made, and may discard it by throwing
     */
    UpperNode upTo(long id, long length, IoAction beforeShown) throws IOException {
        UpperNode node = overlay.upper(id);
        if (node != null && !node.isUnchangedCopy) {
            return node;
        } else if (node == null && !view.isFolder(id)) {
            copy(id, length, false, beforeShown);
        }
        synchronized (lock) {
            UpperNode copied = overlay.upper(id);
            node = copied != null ? copied : editor.upperFolder(id);
            node.isUnchangedCopy = false;
            return node;
        }
    }

    /** The same for a folder with all that is in it. */
    UpperNode withAllBelow(long id) throws IOException {
        UpperNode node = whole(id);
        List<Long> children = new ArrayList<>();
        if (node.attributes().isFolder()) {
            synchronized (lock) {
                overlay.children(node.id, 0, (name, child, position) -> children.add(child.node()));
            }
        }
        for (long child : children) {
            withAllBelow(child);
        }
        return node;
    }

    /** Copies a file that nobody is changing yet, so that it keeps its name, its id and its locks when the view changes. */
    void preserve(long id) throws IOException {
        copy(id, Long.MAX_VALUE, true, () -> {});
    }

    private void copy(long id, long length, boolean isUnchanged, IoAction beforeShown) throws IOException {
        Attributes shipped = view.attributes(id);
        Attributes copied = shipped.withContent(Math.min(shipped.size(), length), shipped.modified());
        Path draft = disk.newDraft();
        try {
            if (copied.isLink()) {
                String target = new String(view.target(id), UTF_8);
                inRoot(() -> HostAttributes.createLink(draft, target));
            } else {
                inRoot(() -> Files.createFile(draft));
                copyBytes(copied, draft);
                HostAttributes.setMode(draft, copied.mode());
            }
            HostAttributes.setModified(draft, copied.mode(), copied.modified());
            beforeShown.run();
            synchronized (lock) {
                if (!overlay.isUpper(id)) {
                    editor.adopt(copied, draft, isUnchanged);
                }
            }
        } finally {
            inRoot(() -> Files.deleteIfExists(draft));
        }
    }

    private void copyBytes(Attributes file, Path draft) throws IOException {
        try (OpenFile from = view.openUnlogged(file.node());
                FileChannel to = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            from.range(file.size()).forEachPiece((bytes, length) -> {
                for (ByteBuffer piece = ByteBuffer.wrap(bytes, 0, length); piece.hasRemaining(); ) {
                    to.write(piece);
                }
            });
            if (file.size() > 0) {
                to.force(false);
            }
        }
    }

    /** Drafts come and go in the root, whose time must not show that. */
    private void inRoot(IoAction change) throws IOException {
        synchronized (lock) {
            HostAttributes.keepingTime(disk.root(), change);
        }
    }
}
