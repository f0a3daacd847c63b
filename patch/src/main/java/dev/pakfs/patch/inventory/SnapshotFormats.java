package dev.pakfs.patch.inventory;

import dev.pakfs.codec.CipherMode;
import dev.pakfs.codec.Codec;
import dev.pakfs.iostore.ContainerHeader;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.iostore.TocVersion;
import dev.pakfs.pak.PakVersion;
import dev.pakfs.pak.PakWriter;
import dev.pakfs.vfs.io.ByteReader;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.PakfsException;
import dev.pakfs.vfs.tree.KeyGuid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A {@link ContainerFormat} as a snapshot stores it. */
final class SnapshotFormats {
    private static final int PAK_DATA = 1;
    private static final int PAK_INDEX = 2;
    private static final int CHUNKS = 4;
    private static final int SIGNED = 8;

    private SnapshotFormats() {}

    static void write(ByteWriter out, ContainerFormat format) {
        ContainerFormat.IoStoreFormat ioStore = format.ioStore();
        ContainerFormat.KeyReference keyReference = format.key();
        out.u8((format.pak().encryptsData() ? PAK_DATA : 0)
                | (format.pak().encryptsIndex() ? PAK_INDEX : 0)
                | (ioStore != null && ioStore.encrypted() ? CHUNKS : 0)
                | (format.signed() ? SIGNED : 0));
        out.string(format.pak().version().toString())
                .string(format.mountPoint())
                .i32(format.blockSize());
        out.i32(format.codecs().size());
        format.codecs().forEach(codec -> out.string(codec.name()));
        out.u8(ioStore == null ? 0 : ioStore.layout().version().number());
        if (ioStore != null) {
            out.u8(ioStore.header().version())
                    .u8(ioStore.header().rowSize())
                    .i64(ioStore.layout().partitionSize());
        }
        out.u8(keyReference == null ? 0 : keyReference.cipher().number());
        if (keyReference != null) {
            keyReference.guid().write(out);
            out.i64(keyReference.keyCheck());
        }
    }

    static ContainerFormat read(ByteReader in) throws PakfsException {
        int flags = in.u8();
        String versionName = in.string();
        PakVersion version = Arrays.stream(PakVersion.values())
                .filter(known -> known.toString().equals(versionName))
                .findFirst()
                .orElseThrow(() -> in.fail("its pak version is unknown"));
        var pak = new PakWriter.Layout(version, (flags & PAK_DATA) != 0, (flags & PAK_INDEX) != 0, true);
        String mountPoint = in.string();
        int blockSize = in.i32();
        List<Codec> codecs = new ArrayList<>();
        for (int count = in.count(4); count > 0; count--) {
            codecs.add(Codec.named(in.string()));
        }
        int toc = in.u8();
        ContainerFormat.IoStoreFormat ioStore = toc == 0 ? null : ioStore(in, toc, (flags & CHUNKS) != 0);
        CipherMode cipher = CipherMode.numbered(in.u8()).orElseThrow(() -> in.fail("its cipher is unknown"));
        ContainerFormat.KeyReference keyReference =
                cipher == CipherMode.NONE ? null : new ContainerFormat.KeyReference(cipher, KeyGuid.read(in), in.i64());
        if (!ContainerFormat.isBlockSize(blockSize) || !codecs.stream().allMatch(Codec::isKnown)) {
            throw in.fail("its block size or a codec is impossible");
        }
        return new ContainerFormat(pak, ioStore, codecs, blockSize, mountPoint, keyReference, (flags & SIGNED) != 0);
    }

    private static ContainerFormat.IoStoreFormat ioStore(ByteReader in, int toc, boolean encrypted)
            throws PakfsException {
        int header = in.u8();
        int rowSize = in.u8();
        long partitionSize = in.i64();
        if (toc > TocVersion.NEWEST || !ContainerHeader.Form.exists(header, rowSize)) {
            throw in.fail("its IoStore version is unknown");
        }
        IoStoreWriter.Layout usual = IoStoreWriter.Layout.of(toc);
        boolean partitioned = partitionSize > 0 && usual.version().has(TocVersion.Feature.PARTITIONS);
        return new ContainerFormat.IoStoreFormat(
                partitioned ? new IoStoreWriter.Layout(usual.version(), partitionSize, true) : usual,
                new ContainerHeader.Form(header, rowSize),
                encrypted);
    }
}
