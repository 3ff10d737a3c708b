package dev.hustings.replay;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.hustings.engine.HeapRoom;

/**
 * What the writer and the reader of trace files agree on. A file is a header, then steps and faults, then an end, each
 * a line of JSON. Keys that have their usual value are left out.
 */
final class TraceFormat {
    static final String NAME = "hustings-trace";
    static final int VERSION = 1;

    /** The longest text in a line, such as a list of ids. The parser needs several bytes of heap for each letter. */
    static final int LONGEST_TEXT = (int) Math.min(200_000_000, HeapRoom.howMany(16));

    static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(LONGEST_TEXT)
                    .build())
            .build();

    /** What became of a send that did not simply arrive. */
    enum Lot {
        LOST,
        FAILED,
        DUPLICATED
    }

    private TraceFormat() {}
}
