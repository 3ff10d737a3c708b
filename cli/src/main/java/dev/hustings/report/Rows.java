package dev.hustings.report;

import com.fasterxml.jackson.databind.util.RawValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A JSON array that takes rows until it is full, and then counts those that it leaves out. */
final class Rows {
    private final List<String> rows = new ArrayList<>();
    private int room;
    private long leftOut;

    Rows(int mostBytes) {
        room = mostBytes;
    }

    /** The row is not made once the array is full. */
    void add(Supplier<Object> row) {
        if (!isFull()) {
            String json = Embedded.json(row.get());
            room -= sizeOf(json);
            if (room >= 0) {
                rows.add(json);
                return;
            }
        }
        leftOut++;
    }

    boolean isFull() {
        return room < 0;
    }

    long leftOut() {
        return leftOut;
    }

    /** How many of the first rows fit in this many bytes. */
    int countWithin(int bytes) {
        int count = 0;
        for (int left = bytes; count < rows.size() && sizeOf(rows.get(count)) <= left; count++) {
            left -= sizeOf(rows.get(count));
        }
        return count;
    }

    RawValue first(int count) {
        return new RawValue("[" + String.join(",", rows.subList(0, count)) + "]");
    }

    RawValue all() {
        return first(rows.size());
    }

    private static int sizeOf(String row) {
        return Embedded.bytes(row) + 1;
    }
}
