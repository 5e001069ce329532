# `make` checks every .v file here. `make Holdout/WorstCase.vo` checks that file and what it needs.
# Only `make all-laws` includes the folder AllLaws, if there is one, since that needs MathComp-Analysis.
SOURCES := $(sort $(patsubst ./%,%,$(shell find . -name '*.v')))
ROOT := -Q . Rigorous

.PHONY: all all-laws clean
.DELETE_ON_ERROR:

all: $(filter-out AllLaws/%,$(SOURCES:.v=.vo))

all-laws: $(SOURCES:.v=.vo)

%.vo: %.v
	coqc -q -noglob -w -ambiguous-paths,-deprecated $(COQFLAGS) $(ROOT) $<

.depend: $(SOURCES)
	coqdep $(ROOT) $(SOURCES) > $@

clean:
	find . \( -name '*.vo' -o -name '*.vo[ks]' -o -name '.*.aux' -o -name '.*.cache' -o -name .depend \) -delete

ifneq ($(MAKECMDGOALS),clean)
include .depend
endif
