<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pakfs</groupId>
    <artifactId>pakfs</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pakfs-asset</artifactId>
  <description>Package headers, the dependency graph, and what to prefetch</description>

  <dependencies>
    <dependency>
      <groupId>be.twofold</groupId>
      <artifactId>tinybcdec</artifactId>
    </dependency>
    <dependency>
      <!-- Unlike Gson, it tells the line of each value, and spells floats alike on every JDK. -->
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.brotli</groupId>
      <artifactId>dec</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
    </dependency>
    <dependency>
      <groupId>com.carrotsearch</groupId>
      <artifactId>hppc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-iostore</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-vfs</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <!-- The samples write both formats. -->
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-pak</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Maven wants the jar even when it skips the tests that use it. It is empty then. -->
              <skip>false</skip>
              <includes>
                <include>dev/pakfs/samples/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
