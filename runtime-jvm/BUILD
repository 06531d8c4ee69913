package(default_visibility = ["//visibility:public"])

filegroup(
    name = "sources",
    srcs = glob(["dawn/rt/*.java"]),
)

# java_library would download its tools. Inline concatenation needs no bootstrap
# method, which would add to every program's start-up.
genrule(
    name = "runtime",
    srcs = [":sources"],
    outs = ["runtime.jar"],
    cmd = "javac --release 17 -encoding UTF-8 -XDstringConcat=inline -d $(@D)/classes $(SRCS) && " +
          "java -XX:-UsePerfData $(location tools/PadMethods.java) $(@D)/classes/dawn/rt/*.class && " +
          "jar --create --no-manifest --date=2000-01-01T00:00:00Z --file $@ -C $(@D)/classes . && rm -r $(@D)/classes",
    tools = ["tools/PadMethods.java"],
)
