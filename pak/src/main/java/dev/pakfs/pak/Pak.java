package dev.pakfs.pak;

import static java.util.Objects.requireNonNull;

import dev.pakfs.codec.AesKey;
import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.read.Blocks;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.OpenContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One {@code .pak} as a container. */
public final class Pak implements Container {
    private final Storage file;
    private final PakFooter footer;
    private final PakIndex index;
    private final EntryNames names;
    private final EntryTable entries;
    private final @Nullable HashedNames hashed;
    private final KeySearch.Result keySearch;
    private final OpenContext context;
    private final TaskPool.@Nullable Task<Storage> signatureFile;

    private Pak(
            Storage file,
            PakFooter footer,
            PakIndex index,
            TaskPool.@Nullable Task<Storage> signatureFile,
            OpenContext context) {
        this.signatureFile = signatureFile;
        this.file = file;
        this.footer = footer;
        this.index = index;
        this.names = index.names();
        this.entries = index.entries();
        this.hashed = index.hashed();
        this.context = context;
        this.keySearch = index.key() != null || entries.nextEncrypted(0) < 0
                ? new KeySearch.Result(index.key(), true)
                : new KeySearch(file, footer, entries, context).run();
    }

    /** The container owns the storage, once it has opened. */
    public static Pak open(Storage file, OpenContext context) throws PakfsException {
        return open(file, null, context);
    }

    /** {@code signatureFile} opens the {@code .sig} beside the pak when it is needed, and is null if there is none. */
    public static Pak open(Storage file, TaskPool.@Nullable Task<Storage> signatureFile, OpenContext context)
            throws PakfsException {
        PakFooter footer = new FooterSearch(file).find();
        List<Codec> named = new ArrayList<>(footer.codecs());
        named.removeIf(codec -> codec.name().isEmpty());
        context.header().accept(header(footer, named, footer.indexEncrypted()));
        var pak = new Pak(file, footer, new IndexReader(file, footer, context.keys()).read(), signatureFile, context);
        if (footer.end() < file.size()) {
            context.warn(
                    file.name(),
                    (file.size() - footer.end()) + " stray bytes follow the footer; the engine would not mount it.");
        }
        if (pak.index.hasStrayBlockCounts()) {
            context.warn(
                    file.name(),
                    "its empty files have a stray block count, as repak writes, which the engine misreads. Write it again with pakfs pack.");
        }
        int unreadable = pak.entries.firstUnreadable();
        if (unreadable >= 0) {
            context.warn(
                    file.name(),
                    "its index has no sound entry for " + pak.entries.unreadableCount() + " of its paths, such as "
                            + (pak.names.hasPath(unreadable) ? pak.names.path(unreadable) : pak.placeholder(unreadable))
                            + ", so those cannot be read.");
        }
        if (pak.keySearch.key() != null && !pak.keySearch.confirmed()) {
            context.warn(
                    file.name(), "nothing in it can confirm the key; if the key is wrong, so are its encrypted files.");
        }
        return pak;
    }

    /** Whether the file ends as an Unreal pak does, of any version. */
    public static boolean hasFooter(Storage file) throws PakfsException {
        return new FooterSearch(file).lastMagic() >= 0;
    }

    private static Header header(PakFooter footer, List<Codec> codecs, boolean encrypted) {
        CipherMode cipher = encrypted ? footer.cipher() : CipherMode.NONE;
        return new Header("pak", footer.version().toString(), codecs, cipher, footer.keyGuid());
    }

    @Override
    public Header header() {
        return header(footer, entries.codecs(), footer.indexEncrypted() || entries.nextEncrypted(0) >= 0);
    }

    @Override
    public Addressing addressing() {
        return Addressing.PATH;
    }

    @Override
    public EntryNames names() {
        return names;
    }

    @Override
    public String placeholder(int entry) {
        return requireNonNull(hashed).placeholder(entry);
    }

    @Override
    public boolean hasHashedNames() {
        return hashed != null && hashed.count() > 0;
    }

    @Override
    public void recoverName(String path) throws PakfsException {
        if (hashed != null) {
            hashed.recover(path);
        }
    }

    @Override
    public boolean isDeleteRecord(int entry) {
        return entries.isDeleted(entry);
    }

    @Override
    public long size(int entry) {
        return entries.size(entry);
    }

    @Override
    public long storedSize(int entry) {
        return isDeleteRecord(entry) ? 0 : entries.get(entry).storedSize();
    }

    @Override
    public Codec codec(int entry) {
        return isDeleteRecord(entry)
                ? Codec.NONE
                : footer.codec(entries.get(entry).method());
    }

    @Override
    public long modified(int entry) {
        return file.modified();
    }

    @Override
    public Content open(int entry) throws PakfsException {
        return size(entry) == 0 ? Content.of(new byte[0]) : payload(entry).open(context.dispatcher());
    }

    @Override
    public Optional<Blocks> blocks(int entry) throws PakfsException {
        return size(entry) == 0 ? Optional.empty() : Optional.of(payload(entry));
    }

    @Override
    public long dataOrder(int entry) {
        return entries.get(entry).offset();
    }

    @Override
    public Optional<AesKey> key() {
        return Optional.ofNullable(keySearch.key());
    }

    /** The layout for writing another pak like this one, such as its patch. */
    public PakWriter.Layout layout() {
        return new PakWriter.Layout(footer.version(), entries.nextEncrypted(0) >= 0, footer.indexEncrypted(), true);
    }

    /** The block size of the first file that has several blocks. */
    public OptionalInt blockSize() {
        return IntStream.range(0, names.size())
                .filter(entry -> size(entry) > 0)
                .mapToObj(entries::get)
                .filter(entry -> entry.blockCount() > 1)
                .mapToInt(PakEntry::blockSize)
                .findFirst();
    }

    @Override
    public Assurance verify(int number) throws PakfsException {
        PakEntry entry = entries.get(number);
        Payload payload = payload(number);
        byte[] headerBytes = file.bytes(entry.offset(), (int) entry.headerSize(footer.version()));
        Function<String, PakfsException> damaged = problem -> PakfsException.damaged(file.name(), problem);
        PakEntry header = PakEntry.read(new ByteReader(headerBytes, damaged), footer.version());
        if (header.size() != entry.size()
                || header.storedSize() != entry.storedSize()
                || header.method() != entry.method()) {
            throw damaged.apply("the header at byte " + entry.offset() + " contradicts the index");
        }
        byte[] actual = Sha1.of(file.range(payload.start(), entry.storedSize()));
        boolean hasHash = false;
        for (byte[] expected : Arrays.asList(header.hash(), entry.hash())) {
            if (expected != null && !Sha1.isAbsent(expected)) {
                hasHash = true;
                // Some other packers hash the plain bytes.
                if (!Arrays.equals(expected, actual) && !Arrays.equals(expected, plainHash(payload))) {
                    throw PakfsException.hashMismatch(file.name(), "the stored bytes do not match their SHA-1");
                }
            }
        }
        if (entry.method() != 0) {
            try (Content content = payload.open(context.dispatcher())) {
                content.forEachPiece((bytes, length) -> {});
            }
        } else if (entry.isEncrypted() && entry.size() > 0 && !keySearch.confirmed()) {
            return Assurance.KEY_UNCONFIRMED;
        }
        return hasHash ? Assurance.HASH_MATCHES : Assurance.NO_HASH;
    }

    @Override
    public void verifyIndex() throws PakfsException {
        if (index.unread() != null) {
            // Loading an index checks its hash. Opening skipped this one.
            new IndexLoader(file, footer, context.keys(), index.key()).load(index.unread(), 1);
        }
    }

    public Optional<PakSignature> signature() throws PakfsException {
        try (Storage sig = signatureFile == null ? null : signatureFile.run()) {
            return sig == null ? Optional.empty() : Optional.of(new PakSignature(file, sig));
        }
    }

    @Override
    public SignatureCheck verifySignature() throws PakfsException {
        Optional<PakSignature> signature = signature();
        return signature.isEmpty()
                ? SignatureCheck.UNSIGNED
                : signature.get().verify(context.keys().signingKeys());
    }

    @Override
    public Optional<PakfsException> missingKey() {
        return keySearch.key() == null && entries.nextEncrypted(0) >= 0
                ? Optional.of(context.keys().noneFits(file.name(), footer.keyGuid()))
                : Optional.empty();
    }

    private byte[] plainHash(Payload payload) throws PakfsException {
        try (Content content = payload.open(context.dispatcher())) {
            return Sha1.of(content);
        }
    }

    private Payload payload(int number) throws PakfsException {
        PakEntry entry = entries.get(number);
        if (entries.isUnreadable(number)) {
            throw PakfsException.damaged(file.name(), "its row of the index names no sound entry");
        } else if (entry.isEncrypted() && keySearch.key() == null) {
            throw missingKey().orElseThrow();
        }
        return new Payload(file, footer, entry, keySearch.key());
    }

    @Override
    public void close() {
        file.close();
    }
}
