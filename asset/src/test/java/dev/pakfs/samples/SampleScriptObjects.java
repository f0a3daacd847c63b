package dev.pakfs.samples;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.asset.header.ObjectRef;
import dev.pakfs.iostore.NameBatch;
import dev.pakfs.vfs.io.ByteWriter;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.tree.ChunkId;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** Writes the {@code global.utoc} of a sample game. */
public final class SampleScriptObjects {
    private SampleScriptObjects() {}

    /** {@code paths} are those of native packages and of the top-level objects in them. */
    public static void write(Path paks, EngineVersion engine, Collection<String> paths) {
        var names = new NameMapBuilder(new NameBatch(List.of()));
        var rows = new ByteWriter().i32(paths.size());
        for (String path : paths) {
            List<String> chain = List.of(path.split("\\."));
            names.add(chain.get(chain.size() - 1)).write(rows);
            long outer = chain.size() == 1
                    ? -1
                    : ObjectRef.script(chain.subList(0, 1)).objectIndex();
            rows.i64(ObjectRef.script(chain).objectIndex()).i64(outer).i64(-1);
        }
        Sample global = Sample.at(paks, "global.utoc");
        if (engine.isAtLeast(EngineVersion.UE5_0)) {
            var chunk = new ByteWriter();
            names.build().write(chunk);
            global.chunk(
                    ChunkId.of(0, 5),
                    null,
                    Content.of(chunk.bytes(rows.toArray()).toArray()));
        } else {
            global.chunk(ChunkId.of(0, 7), null, Content.of(rows.toArray()))
                    .chunk(ChunkId.of(0, 8), null, Content.of(names.build().splitNames()));
        }
        global.write();
    }
}
