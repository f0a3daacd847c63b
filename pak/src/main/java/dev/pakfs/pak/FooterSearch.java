package dev.pakfs.pak;

import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.io.Storage;

/** Finds a pak's footer, whose length depends on the version that is inside it, or says why there is none. */
final class FooterSearch {
    private static final int WINDOW = 8192;
    // Games that scramble the version use numbers far from the engine's.
    private static final int MAX_FUTURE_VERSION = 99;

    private final Storage file;
    private final byte[] end;

    FooterSearch(Storage file) throws PakfsException {
        int length = (int) Math.min(file.size(), WINDOW);
        this.file = file;
        this.end = file.bytes(file.size() - length, length);
    }

    /** The footer that ends the file or, failing that, the last one near its end. */
    PakFooter find() throws PakfsException {
        PakVersion[] versions = PakVersion.values();
        int magic = lastMagic();
        for (boolean mustEndFile : new boolean[] {true, false}) {
            for (int i = versions.length - 1; i >= 0; i--) {
                int at = mustEndFile ? end.length - PakFooter.bytesFromMagic(versions[i]) : magic;
                if (fits(versions[i], at)) {
                    return read(versions[i], at);
                }
            }
        }
        if (magic < 0) {
            throw end.length == 0
                    ? PakfsException.damaged(file.name(), "the file is empty")
                    : PakfsException.damaged(
                                    file.name(), "it has no pak footer, so it is cut short or is not an Unreal pak")
                            .or("use a tool made for the game if it has its own footer");
        }
        int found = ByteReader.i32(end, magic + 4);
        int newest = versions[versions.length - 1].number();
        if (found >= 1 && found <= newest) {
            throw PakfsException.damaged(file.name(), "it is cut short inside its footer");
        }
        String problem = "pak version " + found + " is not supported, only 1 to " + newest;
        boolean mayBeNewer = found > newest && found <= MAX_FUTURE_VERSION;
        throw mayBeNewer
                ? PakfsException.unsupported(file.name(), problem)
                : PakFooter.foreignLayout(file.name(), problem);
    }

    /** Where the magic number starts in the window, or -1. */
    int lastMagic() {
        int at = end.length - 8;
        while (at >= 0 && ByteReader.i32(end, at) != PakFooter.MAGIC) {
            at--;
        }
        return Math.max(at, -1);
    }

    private boolean fits(PakVersion version, int magic) {
        return magic >= PakFooter.bytesBeforeMagic(version)
                && magic + PakFooter.bytesFromMagic(version) <= end.length
                && ByteReader.i32(end, magic) == PakFooter.MAGIC
                && ByteReader.i32(end, magic + 4) == version.number();
    }

    private PakFooter read(PakVersion version, int magic) throws PakfsException {
        int start = magic - PakFooter.bytesBeforeMagic(version);
        var in = new ByteReader(end, problem -> PakfsException.damaged(file.name(), "bad footer: " + problem));
        return PakFooter.read(in.seek(start), file.size() - end.length + start, version, file.name());
    }
}
