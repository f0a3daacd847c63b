package dev.pakfs.asset.object.property;

import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.object.json.JsonOutput;
import dev.pakfs.asset.object.value.Member;
import dev.pakfs.asset.object.value.Value;
import dev.pakfs.vfs.io.PakfsException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the fields of a native layout into a struct, or makes them all zero. */
final class LayoutReader implements Fields {
    private final ValueReader in;
    private final boolean zero;
    private final List<Member> members = new ArrayList<>(4);

    LayoutReader(ValueReader in, boolean zero) {
        this.in = in;
        this.zero = zero;
    }

    List<Member> members() {
        return members;
    }

    @Override
    public void field(String name, ValueSerializer serializer) throws PakfsException {
        read(name, serializer);
    }

    @Override
    public long integer(String name, IntegerSerializer serializer) throws PakfsException {
        return ((Value.Int) read(name, serializer)).value();
    }

    @Override
    public boolean flag(String name) throws PakfsException {
        return ((Value.Bool) read(name, BoolSerializer.FOUR_BYTES)).value();
    }

    @Override
    public String text(String name, ValueSerializer serializer) throws PakfsException {
        return Objects.requireNonNullElse(JsonOutput.keyText(read(name, serializer)), "");
    }

    @Override
    public boolean isPresent(String name) throws PakfsException {
        return !zero && in.bytes.bool32();
    }

    @Override
    public void expect(IntegerSerializer serializer, long value) throws PakfsException {
        if (!zero && serializer.read(in).value() != value) {
            throw fail("it is stored in a form that pakfs cannot read");
        }
    }

    @Override
    public int countOf(String name) throws PakfsException {
        return zero ? 0 : in.bytes.count(1);
    }

    @Override
    public void entries(String name, int count, MapSerializer serializer) throws PakfsException {
        members.add(new Member(name, serializer.readEntries(in, count)));
    }

    @Override
    public boolean since(EngineVersion threshold) {
        return in.since(threshold);
    }

    @Override
    public PakfsException fail(String problem) {
        return in.fail(problem);
    }

    private Value read(String name, ValueSerializer serializer) throws PakfsException {
        Value value = zero ? in.zeroMember(name, serializer) : in.member(name, serializer);
        members.add(new Member(name, value));
        return value;
    }
}
