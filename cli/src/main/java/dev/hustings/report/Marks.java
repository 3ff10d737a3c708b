package dev.hustings.report;

import com.fasterxml.jackson.databind.util.RawValue;

/** The faults and view changes of a run, each by the number of steps taken when it shows. */
final class Marks {
    private static final int MOST_BYTES_EACH = 200_000;
    private static final int LONGEST = 200;

    record Data(RawValue faults, RawValue views, long leftOut) {}

    private record Fault(long step, String text) {}

    private record ViewChange(long step, int position, String text) {}

    private final Rows faults = new Rows(MOST_BYTES_EACH);
    private final Rows views = new Rows(MOST_BYTES_EACH);

    void fault(long step, String text) {
        faults.add(() -> new Fault(step, Embedded.cut(text, LONGEST)));
    }

    void viewChange(long step, int position, String text) {
        views.add(() -> new ViewChange(step, position, Embedded.cut(text, LONGEST)));
    }

    Data data() {
        return new Data(faults.all(), views.all(), faults.leftOut() + views.leftOut());
    }
}
