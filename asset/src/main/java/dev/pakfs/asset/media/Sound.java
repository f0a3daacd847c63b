package dev.pakfs.asset.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The audio of a {@code SoundWave}: a file in some format, stored whole or cut into chunks for streaming. */
record Sound(String format, List<Chunk> chunks) {
    /** A format's name may go on with its settings, as in {@code OGG10000-1-1-1-1-1}. */
    private static final List<String> FORMATS = List.of("PCM", "ADPCM", "OGG", "OPUS", "BINKA", "RADA");

    private static final int MAX_CHUNKS = 1 << 16;
    private static final int HAS_SEEK_OFFSET = 2;
    private static final int GUID_BYTES = 16;

    /** A chunk is padded, so only its first {@code audioSize} bytes count. */
    record Chunk(BulkPayload payload, long audioSize) {}

    /** This runs on every name of every package that is listed, where a regular expression is too slow. */
    static boolean isFormat(String name) {
        char first = name.isEmpty() ? ' ' : Character.toUpperCase(name.charAt(0));
        for (String format : FORMATS) {
            int end = format.length();
            if (first == format.charAt(0)
                    && name.regionMatches(true, 0, format, 0, end)
                    && (name.length() == end || !Character.isLetter(name.charAt(end)))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Both forms of the tail start with a count and the format's name. Which one follows depends on the project's
     * settings, so each is tried, and must end where the export does. Empty if neither is found.
     */
    static Optional<Sound> find(TailReader in) throws PakfsException {
        for (int at = 4; at + 8 <= in.start().length; at++) {
            int count = ByteReader.i32(in.start(), at - 4);
            if (count > 0 && count <= MAX_CHUNKS && isFormat(in.nameAt(at))) {
                for (boolean streamed : List.of(true, false)) {
                    in.seek(at + 8L);
                    List<Chunk> chunks = tryForm(in, streamed, count);
                    if (!chunks.isEmpty()) {
                        return Optional.of(new Sound(in.nameAt(at), chunks).checked(in));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** No chunks if the bytes are not of this form. */
    private static List<Chunk> tryForm(TailReader in, boolean streamed, int count) throws PakfsException {
        try {
            List<Chunk> chunks = streamed ? readStreamed(in, count) : readWhole(in, count);
            return in.remaining() == 0 ? chunks : List.of();
        } catch (PakfsException e) {
            if (in.isOwnFailure(e)) {
                return List.of();
            }
            throw e;
        }
    }

    private static List<Chunk> readStreamed(TailReader in, int count) throws PakfsException {
        List<Chunk> chunks = new ArrayList<>();
        while (chunks.size() < count) {
            int flags = in.i32();
            BulkPayload payload = in.payload();
            in.skip(4); // the padded size
            chunks.add(new Chunk(payload, in.i32()));
            in.skip((flags & HAS_SEEK_OFFSET) == 0 ? 0 : 4);
        }
        return chunks;
    }

    /** There may be several formats, of which the first is taken. */
    private static List<Chunk> readWhole(TailReader in, int formats) throws PakfsException {
        BulkPayload payload = in.payload();
        for (int other = 1; other < formats; other++) {
            in.skip(8);
            in.payload();
        }
        in.skip(GUID_BYTES);
        return List.of(new Chunk(payload, payload.size()));
    }

    private Sound checked(TailReader in) throws PakfsException {
        for (Chunk chunk : chunks) {
            if (chunk.payload().absence() != null) {
                throw in.fail("its audio cannot be read: " + chunk.payload().absence());
            } else if (chunk.audioSize() < 0
                    || chunk.audioSize() > chunk.payload().size()) {
                throw in.fail(
                        "a chunk of " + chunk.payload().size() + " bytes claims " + chunk.audioSize() + " of audio");
            }
        }
        if (size() > BulkPayload.MAX_BYTES) {
            throw in.fail("its audio has " + size() + " bytes, over the limit of " + BulkPayload.MAX_BYTES);
        }
        return this;
    }

    long size() {
        return chunks.stream().mapToLong(Chunk::audioSize).sum();
    }

    /** Goes by the audio's first bytes, since one format's name may stand for several kinds of file. */
    String extension() throws PakfsException {
        Chunk first = chunks.get(0);
        return switch (new String(first.payload().read(0, (int) Math.min(4, first.audioSize())), ISO_8859_1)) {
            case "RIFF" -> ".wav";
            case "OggS" -> ".ogg";
            case "UEOP" -> ".ueopus";
            case "ABEU" -> ".binka";
            case "ADAR" -> ".rada";
            default -> ".audio";
        };
    }

    byte[] bytes() throws PakfsException {
        var audio = ByteBuffer.allocate((int) size());
        for (Chunk chunk : chunks) {
            audio.put(chunk.payload().read(0, (int) chunk.audioSize()));
        }
        return audio.array();
    }
}
