<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pakfs</groupId>
    <artifactId>pakfs</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>pakfs-cli</artifactId>
  <description>The command line</description>

  <dependencies>
    <dependency>
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-mount</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-report</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- Not used here. It makes the packages' folder of jars a class path for the library too. -->
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-api</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <!-- For OptionTableWriter. jnr-ffi brings it as well. -->
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-vfs</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.pakfs</groupId>
      <artifactId>pakfs-asset</artifactId>
      <type>test-jar</type>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>option-tables</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.pakfs.cli.OptionTableWriter</mainClass>
              <arguments>
                <argument>${project.build.outputDirectory}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
