package dev.pakfs.mount.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Iterator;

/** Takes the view's children of a folder, and passes them on together with the upper ones, all in id order. */
final class MergedChildren implements Filesystem.Children {
    private final UpperNode folder;
    private final Filesystem.Children into;
    private long from;
    private boolean hasRoom = true;

    MergedChildren(UpperNode folder, long from, Filesystem.Children into) {
        this.folder = folder;
        this.from = from;
        this.into = into;
    }

    @Override
    public boolean add(byte[] name, Attributes attributes) throws IOException {
        addUpperBelow(attributes.node());
        hasRoom = hasRoom && into.add(name, attributes);
        return hasRoom;
    }

    void finish() throws IOException {
        addUpperBelow(Long.MAX_VALUE);
    }

    private void addUpperBelow(long limit) throws IOException {
        Iterator<UpperNode> upper =
                folder.childrenById.subMap(from, limit).values().iterator();
        while (hasRoom && upper.hasNext()) {
            UpperNode node = upper.next();
            hasRoom = into.add(node.name().getBytes(UTF_8), node.attributes());
        }
        from = limit;
    }
}
