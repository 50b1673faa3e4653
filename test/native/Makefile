# Tests of the C++ core without Node, on x64 Linux. docs/safety.md says what each target shows, and .ci/run
# names the Debian packages that they need.

ROOT := ../..
OUT := $(ROOT)/out/native
FUZZ_SECONDS := 30
# `plain` checks one input in this many, and the slower builds fewer in proportion.
THINNING := 4

# The flags that ship.
recipe = $(shell node $(ROOT)/scripts/print-recipe.js $(1))
FLAGS := -std=c++17 $(call recipe,common) -Werror -I$(ROOT)/native -I$(ROOT) -pthread -MMD -MP
X64_FLAGS_avx2 := $(call recipe,avx2)
X64_FLAGS_avx512 := $(call recipe,avx512)
SANITIZE := -O1 -gline-tables-only -fno-sanitize-recover=all

# Each build, and its compiler.
BUILDS := plain address thread fuzzer arm
CXX_plain := g++
CXX_address := clang++ -fsanitize=address,undefined -fPIC
CXX_thread := clang++ -fsanitize=thread -DUNBOXED_TINY
CXX_fuzzer := clang++ -fsanitize=address,undefined,fuzzer -fno-sanitize-coverage=trace-cmp -DUNBOXED_TINY
CXX_arm := aarch64-linux-gnu-g++ -static

# Sources, from the root. Each folder here that has the name of one in native/ checks that against a model.
sources = $(patsubst $(ROOT)/%,%,$(wildcard $(addprefix $(ROOT)/,$(1))))
WIDE := $(call sources,native/kernels/simd/avx*.cc)
CORE := $(WIDE) native/kernels/simd/neon.cc $(filter-out native/binding/%,$(call recipe,sources x64))
SUITES := $(call sources,test/native/suites/*.cc)
FUZZER := $(call sources,test/native/fuzzer/*.cc)
MODELS := $(filter-out $(SUITES) $(FUZZER),$(call sources,test/native/*/*.cc))

objects = $(patsubst %.cc,$(OUT)/$(1)/%.o,$(2))

define build
$(OUT)/$(1)/%.o: $(ROOT)/%.cc Makefile
	@mkdir -p $$(@D)
	@echo 'compiling $$* for $(1)'
	@$(CXX_$(1)) $$(FLAGS) $(if $(findstring sanitize,$(CXX_$(1))),$(SANITIZE),$$(if $$(filter test/%,$$*),-O1)) $(if $(filter arm,$(1)),,$$(X64_FLAGS_$$(*F))) -c $$< -o $$@

$(OUT)/$(1)/tests: $(call objects,$(1),$(CORE) $(MODELS) $(if $(filter fuzzer,$(1)),$(FUZZER),$(SUITES)))
	@$(CXX_$(1)) -pthread $$^ -o $$@
endef
$(foreach name,$(BUILDS),$(eval $(call build,$(name))))

# The addon that sanitized-addon.sh tests shares the core of the `address` build.
BINDING := $(call objects,address,$(filter native/binding/%,$(call recipe,sources x64)))
NODE_HEADERS := $(shell node --print "path.join(process.execPath, '../../include/node')")
$(BINDING): FLAGS += -isystem $(NODE_HEADERS) -I$(ROOT)/node_modules/node-addon-api $(addprefix -D,$(call recipe,defines))
$(OUT)/address/unboxed_vector.node: $(call objects,address,$(CORE)) $(BINDING)
	@$(CXX_address) -shared -shared-libasan -pthread $^ -o $@

-include $(shell find $(OUT) -name '*.d' 2>/dev/null)

.DEFAULT_GOAL := all
.PHONY: all addon plain address thread fuzz neon baseline
all: plain address thread fuzz neon baseline

addon: $(OUT)/address/unboxed_vector.node

plain: $(OUT)/plain/tests
	$< $(THINNING)

address: $(OUT)/address/tests
	$< $$((8 * $(THINNING)))

thread: $(OUT)/thread/tests
	$< $$((2 * $(THINNING))) thresholds concurrent

fuzz: $(OUT)/fuzzer/tests
	@mkdir -p $(OUT)/corpus
	$< $(if $(SEED),-seed=$(SEED)) -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -len_control=0 -timeout=20 -verbosity=0 \
	  -print_funcs=0 -print_final_stats=1 -artifact_prefix=$(OUT)/ $(OUT)/corpus

neon: $(OUT)/arm/tests
	qemu-aarch64 $< $$((8 * $(THINNING)))

# A wide copy of a shared function would be a weak symbol, and would stop a CPU that lacks AVX.
baseline: $(OUT)/plain/tests
	test "$$(nm -gjC --defined-only $(call objects,plain,$(WIDE)) | grep -v '^DW.ref' | xargs)" = 'unboxed::kAvx2 unboxed::kAvx512'
	qemu-x86_64 -cpu core2duo $< $$((30 * $(THINNING)))
	qemu-x86_64 -cpu max,-avx512f $< $$((120 * $(THINNING))) short
