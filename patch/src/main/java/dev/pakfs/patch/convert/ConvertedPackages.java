package dev.pakfs.patch.convert;

import static java.util.Objects.requireNonNull;

import dev.pakfs.asset.header.CookedPackage;
import dev.pakfs.patch.inventory.BuildFile;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.Entry;
import dev.pakfs.vfs.tree.EntryNames;
import dev.pakfs.vfs.tree.LooseFiles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of converted packages, as a layer above their sources. Each is converted again when it is opened. */
public final class ConvertedPackages implements LooseFiles {
    private final EntryNames names;
    private final List<Member> members;

    /** Converts a package, and hands the files that it opened for that to the caller, who closes them. */
    interface Converter {
        Content convert(List<CookedPackage> opened) throws PakfsException;
    }

    /**
     * One file.
     *
     * @param source the file that it was made from
     * @param converter null for a delete record, which hides a {@code .uexp} that has gone into a Zen package
     * @param importedIds of a Zen package, for its container header
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Member(
            String path, long size, Entry source, @Nullable Converter converter, long[] importedIds) {}

    ConvertedPackages(String name, List<Member> members) throws PakfsException {
        this.members = members;
        this.names = new EntryNames(name, "");
        for (Member member : members) {
            names.add(member.path);
        }
    }

    /** A file's entry or, if it was converted, that of the file which it was made from. */
    public static Entry sourceOf(BuildFile file) {
        Entry entry = file.entry();
        // An edited package is made from its JSON, and then converted.
        while (entry.layer().container() instanceof ConvertedPackages converted) {
            entry = converted.members.get(entry.index()).source;
        }
        return entry;
    }

    public long[] importedIds(int entry) {
        return members.get(entry).importedIds;
    }

    @Override
    public EntryNames names() {
        return names;
    }

    @Override
    public boolean isDeleteRecord(int entry) {
        return members.get(entry).converter == null;
    }

    @Override
    public long size(int entry) {
        return members.get(entry).size;
    }

    @Override
    public long modified(int entry) {
        return members.get(entry).source.modified();
    }

    @Override
    public Content open(int entry) throws PakfsException {
        List<CookedPackage> opened = new ArrayList<>();
        Runnable close = () -> opened.forEach(CookedPackage::close);
        try {
            Content converted = requireNonNull(members.get(entry).converter).convert(opened);
            return converted.closedBy(close);
        } catch (PakfsException e) {
            close.run();
            throw e;
        }
    }
}
