package dev.pakfs.pak;

import dev.pakfs.codec.SigningKey;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Sha1;
import dev.pakfs.vfs.io.Storage;
import dev.pakfs.vfs.io.TaskPool;
import dev.pakfs.vfs.tree.Container;
import dev.pakfs.vfs.tree.Limit;
import dev.pakfs.vfs.write.Signing;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * The {@code .sig} beside a pak. It has a CRC-32 for each piece of the whole pak, and a signature of that table. All three
 * layouts are read, and the current one is written.
 */
public final class PakSignature {
    private static final int MAGIC = 0x73832DAA;
    private static final int VERSION = 1;
    private static final int PIECE = 64 << 10;
    /** The older layouts store each signature in this many bytes. */
    private static final int OLD_NUMBER = 64;
    /** The piece sizes that the oldest layout is tried with. A real file shows only that it is over 64 KiB. */
    private static final List<Integer> OLDEST_PIECES = List.of(256 << 10, 128 << 10, 512 << 10, 1 << 20);

    private final Storage pak;
    private final String name;
    private final byte[] bytes;

    /** Reads the {@code .sig}. The caller closes both files, the pak only once it has finished with this. */
    public PakSignature(Storage pak, Storage sig) throws PakfsException {
        this.pak = pak;
        this.name = sig.name();
        this.bytes = Limit.readIndex(sig, 0, sig.size());
    }

    /** The bytes of a {@code .sig} for a whole pak. */
    public static byte[] of(Storage pak, Signing signing) throws PakfsException {
        return of(pak, new FooterSearch(pak).find().index().hash(), signing);
    }

    static byte[] of(Content pak, byte[] indexHash, Signing signing) throws PakfsException {
        byte[] table = crcs(pak, PIECE);
        byte[] signature = signing.key().sign(signedBytes(table, indexHash, signing.coversIndexHash()));
        var out = new ByteWriter().i32(MAGIC).i32(VERSION).i32(signature.length).bytes(signature);
        return out.i32(table.length / Integer.BYTES).bytes(table).toArray();
    }

    /** Whether it has the layout with a magic number, which is the only one that pakfs writes. */
    public boolean isCurrentLayout() {
        return bytes.length >= Integer.BYTES && ByteReader.i32(bytes, 0) == MAGIC;
    }

    /** The key among these that made the signature, with its form. It does not read the pak. */
    public Optional<Signing> signer(List<SigningKey> keys) throws PakfsException {
        byte[] signature = isCurrentLayout() ? readSignature(reader()) : new byte[0];
        for (SigningKey key : keys) {
            int length = key.recover(signature).length;
            if (length == Sha1.BYTES || length == 2 * Sha1.BYTES) {
                return Optional.of(new Signing(key, length > Sha1.BYTES));
            }
        }
        return Optional.empty();
    }

    /** Reads the whole pak. If there are keys, one of them must have made the signature. */
    public Container.SignatureCheck verify(List<SigningKey> keys) throws PakfsException {
        ByteReader in = reader();
        if (isCurrentLayout()) {
            return verifyCurrent(in, keys);
        } else if (bytes.length >= Integer.BYTES
                && bytes.length == Integer.BYTES + (long) OLD_NUMBER * ByteReader.i32(bytes, 0)) {
            return keys.isEmpty() ? Container.SignatureCheck.UNCHECKED : verifyOldest(in, keys);
        }
        in.skip(OLD_NUMBER);
        verifyTable(in);
        // No real file has shown what the number before the table signs.
        return Container.SignatureCheck.HASHES_MATCH;
    }

    private Container.SignatureCheck verifyCurrent(ByteReader in, List<SigningKey> keys) throws PakfsException {
        byte[] signature = readSignature(in);
        byte[] table = verifyTable(in);
        if (keys.isEmpty()) {
            return Container.SignatureCheck.HASHES_MATCH;
        }
        Signing signer = signer(keys).orElseThrow(() -> PakfsException.wrongSignature(name));
        byte[] indexHash = new FooterSearch(pak).find().index().hash();
        if (!Arrays.equals(signer.key().recover(signature), signedBytes(table, indexHash, signer.coversIndexHash()))) {
            throw PakfsException.wrongSignature(name);
        }
        return Container.SignatureCheck.VALID;
    }

    /** In this layout each CRC is signed by itself, and can be read only with the key. */
    private Container.SignatureCheck verifyOldest(ByteReader in, List<SigningKey> keys) throws PakfsException {
        int count = in.i32();
        for (int piece : OLDEST_PIECES) {
            byte[] table = pieceCount(pak, piece) == count ? crcs(pak, piece) : null;
            if (table != null && keys.stream().anyMatch(key -> signsEach(key, table))) {
                return Container.SignatureCheck.VALID;
            }
        }
        throw PakfsException.wrongSignature(name);
    }

    private boolean signsEach(SigningKey key, byte[] table) {
        return IntStream.range(0, table.length / Integer.BYTES).allMatch(i -> {
            int start = Integer.BYTES + i * OLD_NUMBER;
            return key.signedUnpadded(
                    Arrays.copyOfRange(bytes, start, start + OLD_NUMBER), ByteReader.i32(table, i * Integer.BYTES));
        });
    }

    private static byte[] readSignature(ByteReader in) throws PakfsException {
        in.skip(Integer.BYTES);
        int version = in.i32();
        if (version != VERSION) {
            throw in.fail("its version is " + version);
        }
        return in.bytes(in.count(1));
    }

    private byte[] verifyTable(ByteReader in) throws PakfsException {
        byte[] table = in.bytes(in.count(Integer.BYTES) * Integer.BYTES);
        if (in.remaining() > 0) {
            throw in.fail(in.remaining() + " bytes are left over");
        } else if (table.length / Integer.BYTES != pieceCount(pak, PIECE)) {
            throw mismatch("it has " + pieceCount(pak, PIECE) + " pieces, and " + name + " is for one of "
                    + table.length / Integer.BYTES);
        }
        int differs = Arrays.mismatch(table, crcs(pak, PIECE));
        if (differs >= 0) {
            throw mismatch("the 64 KiB at byte " + (long) (differs / Integer.BYTES) * PIECE
                    + " do not match their CRC in " + name);
        }
        return table;
    }

    private static byte[] signedBytes(byte[] table, byte[] indexHash, boolean coversIndexHash) {
        return new ByteWriter()
                .bytes(coversIndexHash ? indexHash : new byte[0])
                .bytes(Sha1.of(table))
                .toArray();
    }

    private static int pieceCount(Content pak, int piece) {
        return Math.toIntExact((pak.size() + piece - 1) / piece);
    }

    private static byte[] crcs(Content pak, int piece) throws PakfsException {
        ByteBuffer table =
                ByteBuffer.allocate(pieceCount(pak, piece) * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        TaskPool.forEach(pieceCount(pak, piece), TaskPool.CORES, i -> {
            long start = (long) i * piece;
            ByteBuffer data = ByteBuffer.allocate((int) Math.min(piece, pak.size() - start));
            pak.read(start, data);
            var crc = new CRC32();
            crc.update(data.flip());
            table.putInt(i * Integer.BYTES, (int) crc.getValue());
        });
        return table.array();
    }

    private ByteReader reader() {
        return new ByteReader(
                bytes,
                problem -> new PakfsException(
                        PakfsException.Kind.DAMAGED,
                        name,
                        "it is no signature file that an engine writes (" + problem + ")",
                        "Copy it again, or sign the pak anew"));
    }

    private PakfsException mismatch(String problem) {
        return PakfsException.damaged(pak.name(), problem).or("sign it anew if it was changed on purpose");
    }
}
