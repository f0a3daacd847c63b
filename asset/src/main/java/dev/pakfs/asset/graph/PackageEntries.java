package dev.pakfs.asset.graph;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.asset.header.PackageHeader;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a package by its stored entries, with no graph. */
public final class PackageEntries {
    private PackageEntries() {}

    /** What messages call the package of a header. */
    public static String subject(Entry header) {
        return header.path() + " in " + header.layer().name();
    }

    static PackageHeader parse(Entry entry) throws PakfsException {
        try (CookedPackage opened = open(entry, null)) {
            return opened.header();
        }
    }

    /** Opens a package by its files, whether or not it is the one that its name loads. The caller closes it. */
    public static CookedPackage open(Entry header, @Nullable Entry uexp) throws PakfsException {
        String subject = subject(header);
        List<Content> files = new ArrayList<>();
        try {
            for (Entry entry : uexp == null ? List.of(header) : List.of(header, uexp)) {
                files.add(entry.open());
            }
            return CookedPackage.read(files.get(0), uexp == null ? null : files.get(1), subject);
        } catch (PakfsException e) {
            files.forEach(Content::close);
            throw e.subject().equals(subject) ? e : e.reading(header.path());
        }
    }
}
