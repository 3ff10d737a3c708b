package dev.hustings.memory;

import dev.hustings.values.ComputedList;
import dev.hustings.values.PersistentArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What one process has last written to the replicated memory.
 *
 * @param seq how many times it has written
 * @param view the snapshot that it took between its previous write and this one
 */
record Register(int owner, long seq, Optional<Object> state, View<Object> view) {
    static List<Register> blank(int cells) {
        View<Object> none = View.blank(0);
        return PersistentArray.of(cells, owner -> new Register(owner, 0, Optional.empty(), none));
    }

    static List<Long> seqs(List<Register> registers) {
        return new ComputedList<>(registers.size(), owner -> registers.get(owner).seq);
    }

    /** All registers, each replaced if the news has a later write of it. */
    static List<Register> latest(List<Register> all, List<Register> news) {
        PersistentArray<Register> latest = PersistentArray.copyOf(all);
        if (news.size() == all.size()) {
            return latest.merge(PersistentArray.copyOf(news), (known, told) -> told.seq >= known.seq ? told : known);
        }
        for (Register register : news) {
            latest = register.seq > latest.get(register.owner).seq ? latest.with(register.owner, register) : latest;
        }
        return latest;
    }

    /** Of each register, the earlier write in two readings of all. */
    static List<Register> earliest(List<Register> one, List<Register> other) {
        return PersistentArray.copyOf(one)
                .merge(PersistentArray.copyOf(other), (first, second) -> second.seq < first.seq ? second : first);
    }

    /** The registers that have been written at least so many times since an earlier reading of all, by owner. */
    static List<Register> since(List<Register> earlier, List<Register> now, int writes) {
        List<Register> written = new ArrayList<>();
        PersistentArray.copyOf(now).forEachDifference(PersistentArray.copyOf(earlier), owner -> {
            if (now.get(owner).seq >= earlier.get(owner).seq + writes) {
                written.add(now.get(owner));
            }
        });
        return List.copyOf(written);
    }

    boolean isAfter(List<Long> seqs) {
        return seq > seqs.get(owner);
    }
}
