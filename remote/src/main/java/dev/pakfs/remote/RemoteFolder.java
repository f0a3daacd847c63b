package dev.pakfs.remote;

import static java.util.Objects.requireNonNull;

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
    private final List<Member> members;
    private final Map<String, ListedFile> byPath = new HashMap<>();
    // Readers of one file share its read-ahead.
    private final Map<String, Storage> opened = new ConcurrentHashMap<>();

    private record ListedFile(BuildManifest.File file, long start) {}

    RemoteFolder(BuildManifest manifest, Address root, RetryingClient client, PieceFetcher fetcher) {
        this.root = root;
        this.client = client;
        this.fetcher = fetcher;
        this.table = manifest.table() == null ? null : new PieceTable(manifest.table(), root, client, fetcher);
        this.members = manifest.files().stream().map(BuildManifest.File::member).toList();
        long start = 0;
        for (BuildManifest.File file : manifest.files()) {

            byPath.put(file.member().path(), new ListedFile(file, start));
            start += file.member().size();
        }
    }

    String name() {
        return root.toString();
    }

    List<Member> members() {
        return members;
    }

    Storage open(Member member) {
        return opened.computeIfAbsent(member.path(), path -> open(requireNonNull(byPath.get(path), path)));
    }

    private Storage open(ListedFile listed) {
        Member member = listed.file.member();
        String name = root + "/" + member.path();
        if (table != null) {
            return new RemoteFile(name, member, table, listed.start, fetcher);
        }
        var object = new RemoteObject(client, root.resolve(member.path()), listed.file.version(), member.size());
        return new RemoteFile(name, member, PieceLayout.of(object), 0, fetcher);
    }
}
