package dev.pakfs.asset.convert;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;

/** Cuts a package's export data into pieces to be joined anew. The pieces leave out the tag that may end the data. */
final class ExportData {
    static final Content TAG =
            Content.of(new ByteWriter().i32(CookedPackage.TAG).toArray());

    private ExportData() {}

    static List<Content> asStored(CookedPackage cooked) throws PakfsException {
        return new ArrayList<>(List.of(cooked.exportData().range(0, sizeWithoutTag(cooked))));
    }

    /** The exports in this order, and then whatever followed the last. */
    static List<Content> inOrder(CookedPackage cooked, List<Integer> exports) throws PakfsException {
        List<Content> pieces = new ArrayList<>();
        for (int export : exports) {
            pieces.add(cooked.export(export));
        }
        long end = cooked.exportsEnd();
        pieces.add(cooked.exportData().range(end, sizeWithoutTag(cooked) - end));
        return pieces;
    }

    private static long sizeWithoutTag(CookedPackage cooked) throws PakfsException {
        return cooked.exportData().size() - (cooked.endsWithTag() ? TAG.size() : 0);
    }
}
