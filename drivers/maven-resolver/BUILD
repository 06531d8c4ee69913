# One jar with Debian's Maven Resolver in it, so that users need no Maven.
genrule(
    name = "maven-resolver",
    srcs = glob(["dawn/maven/*.java"]) + ["@sys//:maven_resolver"],
    outs = ["maven-resolver.jar"],
    cmd = """
classes=$(@D)/classes
mkdir -p $$classes
for jar in $(locations @sys//:maven_resolver); do
  jar=$$(realpath $$jar)
  (cd $$classes && jar --extract --file $$jar)
done
rm -f $$classes/META-INF/MANIFEST.MF
javac --release 17 -proc:none -encoding UTF-8 -cp $$classes -d $$classes $$(echo $(SRCS) | tr ' ' '\\n' | grep '[.]java$$')
jar --create --no-manifest --date=2000-01-01T00:00:00Z --file $@ -C $$classes .
rm -r $$classes
""",
    visibility = ["//visibility:public"],
)
