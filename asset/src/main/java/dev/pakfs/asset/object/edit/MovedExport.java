package dev.pakfs.asset.object.edit;

import dev.pakfs.asset.header.LegacyExport;
import dev.pakfs.asset.object.DecodedExport;

/**
 * One export as it lies in the edited package.
 *
 * @param bytes its new bytes, in which stored positions are corrected in place
 * @param offset where it now starts in the export data
 * @param growth by how much it has grown, which is also how far its undecoded native data has moved within it
 */
@SuppressWarnings("ArrayRecordComponent")
record MovedExport(
        DecodedExport decoded, LegacyExport before, byte[] bytes, long offset, int growth, int propertiesGrowth) {
    /** Where the undecoded native data now starts. An export that could not be decoded is all such data. */
    int undecodedStart() {
        return decoded.error() != null ? 0 : decoded.layout().tailEnd() + growth;
    }

    /** Its row of the export table. */
    LegacyExport row() {
        // A header that was converted from Zen does not know where the properties end, and gives the export's end.
        long propertiesEnd = before.propertiesEnd() == 0
                ? 0
                : before.propertiesEnd() + (before.propertiesEnd() == before.size() ? growth : propertiesGrowth);
        return new LegacyExport(
                before.type(),
                before.parent(),
                before.template(),
                before.outer(),
                before.objectName(),
                before.flags(),
                bytes.length,
                offset,
                before.traits(),
                before.dependencies(),
                before.propertiesStart(),
                propertiesEnd);
    }
}
