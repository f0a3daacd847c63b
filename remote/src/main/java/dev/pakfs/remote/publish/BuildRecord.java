package dev.pakfs.remote.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pakfs.remote.net.Address;
import dev.pakfs.remote.net.ContentHashes;
import dev.pakfs.remote.net.RetryingClient;
import dev.pakfs.vfs.io.PakfsException;
import java.util.Optional;

/**
 * A note in the store that a table was published at some place. A manifest can lie anywhere in the bucket, so only a
 * record can prove that a table's build is gone.
 *
 * @param build the folder of the manifest
 */
record BuildRecord(String table, Address build) {
    static final String FOLDER = "builds/";

    private static final String FIRST_LINE = "pakfs-build-record 1\n";
    private static final int MAX_BYTES = 1 << 16;

    /** Empty if the record has been deleted since it was listed. */
    static Optional<BuildRecord> read(RetryingClient client, Address store, String path) throws PakfsException {
        Optional<String> text =
                client.readIfPresent(store.resolve(path), MAX_BYTES).map(bytes -> new String(bytes, UTF_8));
        if (text.isPresent() && !text.get().startsWith(FIRST_LINE)) {
            throw new PakfsException(
                    PakfsException.Kind.UNSUPPORTED,
                    store.resolve(path),
                    "it is no record of a build that this pakfs knows",
                    "Use a newer pakfs, or delete it");
        }
        String table = path.substring(FOLDER.length(), path.lastIndexOf('-'));
        return text.map(all -> new BuildRecord(table, store.resolve(all.substring(FIRST_LINE.length()))));
    }

    /** Where the record lies in the store. */
    String path(Address store) {
        return FOLDER + table + "-"
                + ContentHashes.hex(ContentHashes.sha256(content(store))).substring(0, 16);
    }

    void write(RetryingClient client, Address store) throws PakfsException {
        byte[] content = content(store);
        client.put(store.resolve(path(store)), content, content.length, true);
    }

    private byte[] content(Address store) {
        return (FIRST_LINE + store.relativePathTo(build).orElseThrow()).getBytes(UTF_8);
    }
}
