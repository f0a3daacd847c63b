package dev.pakfs.asset.media;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads the {@code FTexturePlatformData} in an export's tail: the pixel format and the table of mips. */
final class TextureReader {
    static final String FORMAT_PREFIX = "PF_";
    static final int MAX_MIPS = 32;
    static final int MAX_SIDE = 1 << 20;

    private static final int MAX_SLICES = 1 << 16;

    // The format is stored twice: as a name, and this many bytes later as a string.
    private static final int UE4_FORMAT_DISTANCE = 28;
    private static final int UE5_FORMAT_DISTANCE = 44;

    // The flags that share a field with the number of slices.
    private static final int HAS_OPTIONAL_DATA = 1 << 30;
    private static final int HAS_CPU_COPY = 1 << 29;

    private TextureReader() {}

    /** Empty if the export has no pixels, as a render target or a server's texture has none. */
    static Optional<Texture> find(TailReader in, boolean isVolume) throws PakfsException {
        String text = new String(in.start(), ISO_8859_1);
        for (int hit = text.indexOf(FORMAT_PREFIX, 4); hit >= 0; hit = text.indexOf(FORMAT_PREFIX, hit + 1)) {
            int string = hit - 4;
            // UE4 has an offset here, which is never zero. UE5 has zeros, which would pass for the first name.
            boolean isUe4 =
                    string >= UE4_FORMAT_DISTANCE && ByteReader.i64(in.start(), string - UE4_FORMAT_DISTANCE + 8) != 0;
            int name = string - (isUe4 ? UE4_FORMAT_DISTANCE : UE5_FORMAT_DISTANCE);
            String format = in.nameAt(name);
            if (name >= 4
                    && !format.isEmpty()
                    && text.regionMatches(true, hit, format + '\0', 0, format.length() + 1)) {
                in.seek(name - 4);
                return Optional.of(read(in, !isUe4, isVolume));
            }
        }
        return Optional.empty();
    }

    private static Texture read(TailReader in, boolean isUe5, boolean isVolume) throws PakfsException {
        // From UE 5.3 a 2D texture says here whether its mips have payloads. In others this is the flag "cooked".
        boolean hasPayloads = in.bool32();
        in.skip(8 + 8); // the format's name, and where the next format starts
        if (isUe5 && !Arrays.equals(in.take(16).data(), new byte[16])) {
            throw in.fail("its pixels are kept in the editor's derived data cache");
        }
        in.skip(8); // a size that may be from before the top mips were dropped
        int packed = in.i32();
        String format = in.string();
        in.skip((packed & HAS_OPTIONAL_DATA) == 0 ? 0 : 8);
        if ((packed & HAS_CPU_COPY) != 0) {
            in.skip(14);
            in.skip(in.take(8).i64());
        }
        in.skip(4); // how many top mips the cook dropped
        List<Mip> mips = new ArrayList<>();
        for (int left = in.count(MAX_MIPS); left > 0; left--) {
            in.skip(isUe5 ? 0 : 4);
            BulkPayload payload = hasPayloads ? in.payload() : in.noPayload();
            ByteReader size = in.take(12);
            int width = size.i32();
            int height = size.i32();
            int depth = size.i32();
            int slices = isVolume ? depth : packed & (HAS_CPU_COPY - 1);
            if (Math.min(width, Math.min(height, slices)) < 1
                    || Math.max(width, height) > MAX_SIDE
                    || slices > MAX_SLICES) {
                throw in.fail("a mip claims " + slices + " slices of " + width + " by " + height + " pixels");
            }
            mips.add(new PlainMip(width, height, slices, payload));
        }
        boolean isVirtual = mips.isEmpty() && in.bool32();
        if (isVirtual && !isUe5) {
            throw in.fail("it is a virtual texture of UE4, which pakfs does not decode");
        }
        return Texture.of(format, isVirtual ? VirtualMip.readAll(in) : mips, in::fail);
    }
}
