package dev.hustings.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What one process has last written to the replicated memory.
 *
 * @param seq how many times it has written
 * @param view the snapshot that it took between its previous write and this one
 */
record Register(int owner, long seq, Optional<Object> state, View<Object> view) {
    static List<Register> blank(int cells) {
        View<Object> none = View.blank(0);
        return IntStream.range(0, cells)
                .mapToObj(owner -> new Register(owner, 0, Optional.empty(), none))
                .toList();
    }

    static List<Long> seqs(List<Register> registers) {
        return registers.stream().map(Register::seq).toList();
    }

    /** All registers, each replaced if the news has a later write of it. */
    static List<Register> latest(List<Register> all, List<Register> news) {
        List<Register> latest = new ArrayList<>(all);
        for (Register register : news) {
            if (register.seq > latest.get(register.owner).seq) {
                latest.set(register.owner, register);
            }
        }
        return List.copyOf(latest);
    }

    boolean isAfter(List<Long> seqs) {
        return seq > seqs.get(owner);
    }
}
