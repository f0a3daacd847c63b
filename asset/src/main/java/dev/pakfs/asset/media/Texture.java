package dev.pakfs.asset.media;

import dev.pakfs.asset.pixel.Picture;
import dev.pakfs.asset.pixel.PixelFormat;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A texture, with the largest of its mips that can be shown. Its pixels are read when they are asked for. */
public final class Texture {
    /** The most pixels in one picture. A larger texture shows a smaller mip. */
    static final long MAX_PIXELS = 16_384L * 16_384;

    private static final int MAX_WIDTH = 1 << 15;

    private final String formatName;
    private final PixelFormat format;
    private final List<Mip> mips;
    private final int shown;

    private Texture(String formatName, PixelFormat format, List<Mip> mips, int shown) {
        this.formatName = formatName;
        this.format = format;
        this.mips = mips;
        this.shown = shown;
    }

    /** Fails, with the reason, if no mip can be shown. */
    static Texture of(String formatName, List<Mip> mips, Function<String, PakfsException> failure)
            throws PakfsException {
        PixelFormat format = PixelFormat.named(formatName)
                .orElseThrow(() -> failure.apply("pakfs does not decode the pixel format " + formatName));
        for (int mip = 0; mip < mips.size(); mip++) {
            if (obstacle(mips.get(mip), format) == null) {
                return new Texture(formatName, format, mips, mip);
            }
        }
        throw failure.apply(
                mips.isEmpty() ? "it has no mips" : "no mip can be shown: " + obstacle(mips.get(0), format));
    }

    private static @Nullable String obstacle(Mip mip, PixelFormat format) {
        if (mip.payload().absence() != null) {
            return mip.payload().absence();
        }
        boolean tooLarge = (long) mip.width() * mip.height() > MAX_PIXELS
                || mip.width() > MAX_WIDTH
                || mip.payload().size() > BulkPayload.MAX_BYTES;
        return tooLarge ? "it is over the limit on the size of a picture" : mip.misfit(format);
    }

    /** The first slice: all of a 2D texture, or one face of a cube. */
    public Picture picture() throws PakfsException {
        return mip().picture(format, 1);
    }

    /** Whether there are several slices, and they fit into one picture. */
    boolean hasSheet() {
        return mip().slices() > 1 && (long) mip().width() * mip().height() * mip().slices() <= MAX_PIXELS;
    }

    /** Every slice, one below the other; only the first if they do not fit into one picture. */
    public Picture sheet() throws PakfsException {
        return mip().picture(format, hasSheet() ? mip().slices() : 1);
    }

    Mip mip() {
        return mips.get(shown);
    }

    /** The format, the mip that is shown, and what the pictures leave out. */
    Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("format", formatName);
        facts.put("width", mip().width());
        facts.put("height", mip().height());
        facts.put("slices", mip().slices());
        facts.put("mips", mips.size());
        facts.put("mip", shown);
        List<String> leftOut = new ArrayList<>();
        if (shown > 0) {
            Mip top = mips.get(0);
            leftOut.add("the full size, " + top.width() + " by " + top.height() + ", since " + obstacle(top, format));
        }
        if (mip().slices() > 1 && !hasSheet()) {
            leftOut.add("all slices but the first, since they are over the limit on the size of a picture");
        }
        if (mip() instanceof VirtualMip virtual && virtual.tiling().layers() > 1) {
            leftOut.add("all layers but the first");
        }
        if (!leftOut.isEmpty()) {
            facts.put("leftOut", String.join("; ", leftOut));
        }
        return facts;
    }
}
