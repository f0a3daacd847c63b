package dev.pakfs.remote;

import dev.pakfs.remote.fetch.PieceFetcher;
import dev.pakfs.remote.fetch.PieceLayout;
import dev.pakfs.remote.fetch.RemoteFile;
import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.RemoteObject;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.remote.store.BuildManifest;
import dev.pakfs.remote.store.PieceTable;
import dev.pakfs.vfs.io.Folder.Member;
import dev.pakfs.vfs.io.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The files that a {@link BuildManifest} lists, in the version that it names. */
final class RemoteFolder {
    private final Address root;
    private final RetryingClient client;
    private final PieceFetcher fetcher;
    private final @Nullable PieceLayout table;
    private final List<Member> members = new ArrayList<>();
    private final Map<String, Placed> places = new HashMap<>();
    // Readers of one file share its read-ahead.
    private final Map<String, Storage> opened = new ConcurrentHashMap<>();

    private record Placed(BuildManifest.File file, long start) {}

    RemoteFolder(BuildManifest manifest, Address root, RetryingClient client, PieceFetcher fetcher) {
        this.root = root;
        this.client = client;
        this.fetcher = fetcher;
        this.table = manifest.table() == null ? null : new PieceTable(manifest.table(), root, client, fetcher);
        long start = 0;
        for (BuildManifest.File file : manifest.files()) {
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
        var blob = new RemoteObject(client, root.resolve(member.path()), placed.file.version(), member.size());
        return new RemoteFile(name, member, PieceLayout.of(blob), 0, fetcher);
    }
}
