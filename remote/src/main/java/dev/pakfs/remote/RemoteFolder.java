package dev.pakfs.remote;

import dev.pakfs.vfs.Folder.Member;
import dev.pakfs.vfs.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The files that a {@link Manifest} lists, in the version that it names. */
final class RemoteFolder {
    private final Address root;
    private final Client client;
    private final Fetcher fetcher;
    private final @Nullable Layout table;
    private final List<Member> members = new ArrayList<>();
    private final Map<String, Placed> places = new HashMap<>();
    // Readers of one file share its read-ahead.
    private final Map<String, Storage> opened = new ConcurrentHashMap<>();

    private record Placed(Manifest.File file, long start) {}

    RemoteFolder(Manifest manifest, Address root, Client client, Fetcher fetcher) {
        this.root = root;
        this.client = client;
        this.fetcher = fetcher;
        this.table = manifest.table() == null ? null : new PieceTable(manifest.table(), root, client, fetcher);
        long start = 0;
        for (Manifest.File file : manifest.files()) {
            members.add(file.member());
            places.put(file.member().path(), new Placed(file, start));
            start += file.member().size();
        }
    }

    String name() {
        return root.toString();
    }

    List<Member> members() {
        return Collections.unmodifiableList(members);
    }

    Storage open(Member member) {
        Placed placed = places.get(member.path());
        if (placed == null) {
            throw new IllegalArgumentException(member.path() + " is not in " + root);
        }
        return opened.computeIfAbsent(member.path(), path -> open(placed));
    }

    private Storage open(Placed placed) {
        Member member = placed.file.member();
        String name = root + "/" + member.path();
        if (table != null) {
            return new RemoteFile(name, member, table, placed.start, fetcher);
        }
        var blob = new Blob(client, root.resolve(member.path()), placed.file.version(), member.size());
        return new RemoteFile(name, member, Layout.of(blob), 0, fetcher);
    }
}
